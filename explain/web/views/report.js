// The Check tab's answer, and its gallery of mistakes.

function mountReport(element, props, watch, causes, askForExhibit) {
  const [verdict, picture] = [h(".verdict", { role: "status" }), h("div")];
  const draw = VIEWS.comparison(picture);
  let asked = null;
  const ask = (cause) => {
    asked = cause;
    store.set({ mistake: causes.includes(cause) ? cause : "" });
    askForExhibit(cause);
  };
  const exhibits = [["correct", "A right mask"], ...causes.map((cause) => [cause, cause]), ["surprise", "Surprise me"]];
  const buttons = exhibits.map(([cause, label]) => button(label, () => ask(cause)));
  element.append(
    h(
      ".swin",
      h("p.summary", "A wrong mask trains without an error. Give yours, and see whether it is right, and if not, why."),
      verdict,
      picture,
      h("section", h("h3", "Gallery ", h("small", "each mistake, made live")), h(".gallery", buttons)),
    ),
  );
  picture.hidden = true;

  function words(report, hideCause) {
    if (report.error) return [strong("This can't be checked: "), report.error];
    if (hideCause) return [strong("What is wrong with this one? "), button("Show the answer", () => fill(verdict, words(report, false)))];
    const headline = h("h3", report.verdict, report.cause && [": ", h("code", report.cause)]);
    return [headline, h("p", report.message), report.warnings.map((warning) => h("p.warning", strong("Warning: "), warning))];
  }

  watch("value", async () => {
    const report = props.value;
    const scene = report.scene && (await revive(report.scene));
    if (report !== props.value) return;
    if (!report.exhibit) store.set({ mistake: (asked = "") });
    exhibits.forEach(([cause], number) => buttons[number].setAttribute("aria-pressed", cause === report.exhibit));
    verdict.dataset.verdict = report.verdict ?? "unusable";
    fill(verdict, words(report, report.exhibit === "surprise"));
    picture.hidden = !scene;
    if (scene) draw(scene);
  });

  ready.then(() =>
    store.follow(["tab", "mistake"], () => {
      const { tab, mistake } = store.state;
      if (tab === "check" && (asked === null || (mistake && mistake !== asked))) ask(mistake || "one-axis");
    }),
  );
}
