// The title, the tour and the link.

const ADDRESS_DELAY = 250; // milliseconds: browsers limit how often a page may change its address

function copyLinkButton() {
  const shown = h("input.link", { readonly: "", "aria-label": "Link to this view", hidden: "" });
  const copy = button("Copy link", async () => {
    shown.value = location.origin + location.pathname + linkQuery();
    shown.hidden = false;
    shown.select();
    // A frame may be refused the clipboard. Then the older command works, and failing that the link is selected.
    const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(shown.value).then(() => true, () => false));
    fill(copy, copied ? "Copied" : "Copy it from the box");
    if (copied) copy.focus();
  });
  store.watch(null, () => {
    shown.hidden = true;
    fill(copy, "Copy link");
  });
  return [shown, copy];
}

function mountTopBar(element, navigate) {
  const note = h("p.notice", { role: "alert" });
  notices.follow(["link"], () => fill(note, notices.state.link));
  const bar = h(".top", h("h1", CONFIG.title, h("small", "computed by a working denoiser's own code")), h(".toolbar", button("Take the tour", () => goToStep(1)), copyLinkButton()));
  const card = tourCard(copyLinkButton());
  element.append(h(".swin", bar, card, note));
  store.follow(["tour"], () => {
    document.body.classList.toggle("touring", !card.hidden);
    bar.hidden = !card.hidden;
  });

  ready.then(() => {
    let timer;
    store.follow(["tab"], navigate);
    store.watch(["tab", ...GEOMETRY_FIELDS], () => notices.set({ link: "" }));
    store.watch(null, () => {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(history.state, "", linkQuery()), ADDRESS_DELAY);
    });
  });
}
