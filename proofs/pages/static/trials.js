// A file's claims at small values, with sliders.

toys.trials = (panel) => {
  const outcomes = {
    true: "✓ It holds here.",
    false: "✗ It fails here.",
    undefined: "✗ It is undefined here.",
    outside: "The assumption is not met here, so it claims nothing.",
    hard: "This case is too long to work out for the page.",
  };
  const choice = panel.control("claim", build);
  const jump = panel.control("failure", () => slideTo(chosen().failure));
  const chosen = () => panel.data[choice.selectedIndex];
  let sliders;

  function show() {
    const { variables, rows } = chosen();
    sliders.forEach((slider, i) => showValue(slider, variables[i][1][slider.value]));
    const [outcome, ...values] = rows[sliders.reduce((row, slider, i) => row * variables[i][1].length + +slider.value, 0)];
    panel.root.querySelectorAll(".sides:not([hidden]) dd").forEach((side, i) => (side.textContent = values[i] ?? "–"));
    panel.say(outcomes[outcome]);
  }

  function slideTo(places) {
    sliders.forEach((slider, i) => (slider.value = places?.[i] ?? 0));
    show();
  }

  function build() {
    const { variables, example, failure } = chosen();
    sliders = variables.map(([, values]) => html("input", { type: "range", max: values.length - 1, oninput: show }));
    panel.quote(choice.selectedIndex);
    panel.fill(".sliders", sliders.map((slider, i) => html("label", { class: "slider" }, html("span", {}, variables[i][0]), slider, html("b", { "aria-hidden": true }))));
    jump.hidden = !failure;
    slideTo(example);
  }

  build();
};
