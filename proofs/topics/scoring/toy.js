// The payoff of scoring Nim, against the bonus.

toys.scoring = (panel) => {
  const signed = (number) => String(number).replace("-", "−");
  const bonus = panel.control("bonus", show);
  const stones = panel.control("stones", show);
  const chart = panel.find(".chart");

  function show() {
    const [N, reach] = [+bonus.value, +bonus.max];
    const { pieces, best } = panel.data[stones.value];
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
    const value = payoff(pieces.find((piece) => N <= (piece.high ?? N)), N);
    panel.fill(".chart", ticks, lines, svg("circle", { cx: x(N), cy: y(value), r: 6 }));
    const outcome = value ? `ends ${Math.abs(value)} ${value > 0 ? "ahead" : "behind"}` : "draws";
    panel.fill(".status", "f", html("sub", {}, signed(N)), `(${stones.value}) = ${signed(value)}. The first player ${outcome}, and should take ${best[(N + reach) / bonus.step].join(" or ")}.`);
    showValue(bonus, signed(N));
    showValue(stones);
  }

  addEventListener("resize", show);
  show();
};
