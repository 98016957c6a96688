"""One module for each tab. They only wire controls to the rest of `explain`."""
