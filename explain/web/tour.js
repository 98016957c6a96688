// The guided tour's card. A presenter's clicker sends Page Down and Page Up, or the arrow keys.

const TOUR_KEYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

function goToStep(number) {
  const step = number > CONFIG.tour.length ? 0 : Math.max(number, 0);
  notices.set({ geometry: "" });
  if (step) scrollTo(0, 0);
  store.set(step ? tourState(step) : { tour: 0, part: "" });
}

function tourCard(extraButtons) {
  const current = () => store.number("tour");
  const move = (by) => goToStep(Math.max(current() + by, 1));
  const [words, next, back] = [h(".words", { role: "status" }), button("Next", () => move(1)), button("Back", () => move(-1))];
  const card = h(".tour", words, h(".toolbar", back, next, extraButtons, button("Close", () => goToStep(0))));
  store.follow(["tour"], () => {
    const step = CONFIG.tour[current() - 1];
    card.hidden = !step;
    back.disabled = current() === 1;
    fill(next, current() === CONFIG.tour.length ? "Finish" : "Next");
    fill(words, step && [h("h2", h("small", `${current()} of ${CONFIG.tour.length}`), " ", step.title), h("p", step.text)]);
  });
  document.addEventListener("keydown", (event) => {
    if (!current() || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") goToStep(0);
    else if (event.key in TOUR_KEYS && (event.key.startsWith("Page") || !isTyping(event))) {
      event.preventDefault();
      move(TOUR_KEYS[event.key]);
    }
  });
  return card;
}
