// Keeps a view in step with the store. One request runs at a time, and the last change always wins.

function host(root, view, isShown, alsoWatch = []) {
  const problem = root.appendChild(h("p.problem", { role: "alert" }));
  const content = root.appendChild(h("div", { "data-view": view, hidden: "" }));
  const draw = VIEWS[view](content, store);
  const wanted = () => String(new URLSearchParams(store.pick(CONFIG.needs[view])));
  let asked, busy, keptProblem;

  async function refresh() {
    if (busy || !isShown()) return;
    if (asked === wanted()) return scrollToPart();
    [asked, busy] = [wanted(), true];
    content.setAttribute("aria-busy", "true");
    const answer = await ask(`scene/${view}`, asked);
    const scene = answer.scene && (await revive(answer.scene));
    busy = false;
    content.setAttribute("aria-busy", "false");
    fill(problem, answer.error ? `This can't be shown: ${answer.error}.` : keptProblem);
    keptProblem = null;
    if (answer.unreachable) return (asked = null); // the next change tries again
    if (scene) {
      content.hidden = false;
      draw(scene);
      content.dataset.drawn = asked;
    } else if (new URLSearchParams(asked).get("network") === "swin-t") {
      keptProblem = `${answer.error}. This is the loaded ${CONFIG.family}.`;
      store.set({ network: "loaded" });
    }
    refresh();
  }

  let scrolledFor;
  function scrollToPart() {
    const { part, tour } = store.state;
    if (scrolledFor === `${part} ${tour}`) return;
    scrolledFor = `${part} ${tour}`;
    root.closest("[role=tabpanel]").querySelector(`[data-part="${part}"]`)?.scrollIntoView({ block: "start" });
  }

  ready.then(() => store.follow(["tab", "part", "tour", ...CONFIG.needs[view], ...alsoWatch], () => requestAnimationFrame(refresh)));
}
