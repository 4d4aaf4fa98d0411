// The birthday cards.

toys.binary = (panel) => {
  const { cards } = panel.data;
  const picked = cards.map(() => false);
  const buttons = cards.map((days, i) =>
    html("button", { onclick: () => ((picked[i] = !picked[i]), show()) }, days.map((day) => html("span", {}, day, " "))),
  );

  function show() {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", picked[i]));
    const digits = cards.map((days, i) => html("span", { class: `d${+picked[i]}` }, +picked[i], html("small", {}, days[0])));
    panel.fill(".digits", digits.reverse());
    const firsts = cards.filter((_, i) => picked[i]).map((days) => days[0]).reverse();
    const working = firsts.length > 1 ? `: ${firsts.join(" + ")}` : "";
    panel.say(firsts.length ? `Your day is ${sum(firsts)}${working}.` : "No card is picked yet.");
  }

  panel.fill(".cards", buttons);
  show();
};
