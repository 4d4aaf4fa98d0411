// The toys with sliders: scoring Nim, coin-toss Nim, and a file's claims at small values.

const signed = (number) => String(number).replace("-", "−");

toys.scoring = (panel) => {
  const bonus = panel.control("bonus", show);
  const stones = panel.control("stones", show);
  const chart = panel.find(".chart");

  function show() {
    const [N, reach, pieces] = [+bonus.value, +bonus.max, panel.data.graphs[stones.value]];
    const [width, height] = [chart.clientWidth, chart.clientHeight];
    const x = (value) => 30 + ((value + reach) / (2 * reach)) * (width - 44);
    const payoff = (piece, at) => piece.constant + piece.slope * at;
    const span = (piece) => [piece.low ?? -reach, piece.high ?? reach];
    const values = pieces.flatMap((piece) => span(piece).map((at) => payoff(piece, at)));
    const [low, high] = [Math.min(0, ...values) - 1, Math.max(2, ...values) + 1];
    const y = (value) => 8 + ((high - value) / (high - low)) * (height - 34);
    const rule = (tick, d, at) => [svg("path", { class: tick ? "grid" : "axis", d }), svg("text", at, signed(tick))];
    const evens = (from, to) => range(to - from + 1).map((i) => from + i).filter((tick) => tick % 2 === 0);
    const ticks = [
      ...evens(-reach, reach).flatMap((tick) => rule(tick, `M${x(tick)} ${y(high)}V${y(low)}`, { x: x(tick), y: height - 8 })),
      ...evens(low, high).flatMap((tick) => rule(tick, `M${x(-reach)} ${y(tick)}H${x(reach)}`, { x: 13, y: y(tick) + 4 })),
    ];
    const lines = pieces.map((piece) => {
      const ends = span(piece).map((at) => `${x(at)} ${y(payoff(piece, at))}`);
      return svg("path", { class: `line ${piece.best.length > 1 ? "tie" : ["one", "two"][piece.best[0] - 1]}`, d: `M${ends.join("L")}` });
    });
    const here = pieces.filter((piece) => (piece.low ?? N) <= N && N <= (piece.high ?? N));
    const best = [...new Set(here.flatMap((piece) => piece.best))].sort();
    const value = payoff(here[0], N);
    panel.fill(".chart", ticks, lines, svg("circle", { cx: x(N), cy: y(value), r: 6 }));
    const outcome = value ? `ends ${Math.abs(value)} ${value > 0 ? "ahead" : "behind"}` : "draws";
    panel.fill(".status", "f", html("sub", {}, signed(N)), `(${stones.value}) = ${signed(value)}. The first player ${outcome}, and should take ${best.join(" or ")}.`);
    showValue(bonus, signed(N));
    showValue(stones);
  }

  addEventListener("resize", show);
  show();
};

toys.coin = (panel) => {
  const [stones, tails, rule] = ["stones", "tails", "rule"].map((name) => panel.control(name, show));
  const corners = [[170, 26], [320, 286], [20, 286]];
  const place = (chances) => [0, 1].map((axis) => sum(chances.map((chance, seat) => chance * corners[seat][axis])));
  const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

  function show() {
    const rows = panel.data.rules[rule.value][tails.value];
    const { chances, best } = rows[stones.value - 1];
    const points = rows.map((row) => place(row.chances));
    const [cx, cy] = place(chances);
    panel.fill(
      ".triangle",
      svg("path", { class: "outline", d: `M${corners.join("L")}z` }),
      svg("path", { class: "grid", d: range(3).map((seat) => `M${place([1 / 3, 1 / 3, 1 / 3])}L${place(range(3).map((i) => (i === seat ? 0 : 0.5)))}`).join("") }),
      svg("path", { class: "ahead", d: `M${points.join("L")}` }),
      svg("path", { class: "trail", d: `M${points.slice(0, stones.value).join("L")}` }),
      points.slice(0, stones.value).map(([x, y]) => svg("circle", { class: "past", cx: x, cy: y, r: 3 })),
      svg("circle", { cx, cy, r: 7 }),
      [[170, 17], [330, 301], [10, 301]].map(([x, y], seat) => svg("text", { x, y }, "ABC"[seat])),
    );
    panel.fill(".bars", chances.flatMap((chance, seat) => [
      html("b", {}, "ABC"[seat]),
      html("span", {}, html("i", { style: `width: ${percent(chance)}; background: var(--${["one", "two", "three"][seat]})` })),
      html("span", {}, percent(chance)),
    ]));
    const most = Math.max(...chances);
    const fair = most - Math.min(...chances) < 0.001;
    const lead = fair ? "the game is all but fair" : `${"ABC"[chances.indexOf(most)]} is the favourite, with ${percent(most)}`;
    panel.say(`With ${counted(+stones.value, "stone")} ${lead}. After heads, the best move is to take ${best.join(" or ")}.`);
    showValue(stones);
    showValue(tails, panel.data.tails[tails.value]);
  }

  show();
};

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
