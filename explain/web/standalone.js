// One scene in a file or a notebook, with no server.

addEventListener("DOMContentLoaded", async () => {
  const root = document.getElementById("view");
  VIEWS[CONFIG.scene.view](root, new Store(CONFIG.state, false))(await revive(CONFIG.scene));
  root.dataset.drawn = "1";
});
