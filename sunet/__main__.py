from sunet.cli import main

main()
