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

  function build() {
    const { variables, sides, rows } = panel.data[choice.selectedIndex];
    const sliders = variables.map(([, values]) => html("input", { type: "range", max: values.length - 1, value: 0, oninput: show }));

    function show() {
      sliders.forEach((slider, i) => showValue(slider, variables[i][1][slider.value]));
      const [outcome, ...values] = rows[sliders.reduce((row, slider, i) => row * variables[i][1].length + +slider.value, 0)];
      panel.fill(".sides", sides.flatMap((side, i) => [html("dt", {}, html("code", {}, side)), html("dd", {}, values[i] ?? "–")]));
      panel.say(outcomes[outcome]);
    }

    panel.quote(choice.selectedIndex);
    panel.fill(".sliders", sliders.map((slider, i) => html("label", { class: "slider" }, html("span", {}, variables[i][0]), slider, html("b", { "aria-hidden": true }))));
    show();
  }

  build();
};
