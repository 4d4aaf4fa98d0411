// The chances of coin-toss Nim. Those of three players are also a point in a triangle.

toys.coin = (panel) => {
  const [stones, tails, rule, players] = ["stones", "tails", "rule", "players"].map((name) => panel.control(name, show));
  const corners = [[170, 26], [320, 286], [20, 286]];
  const place = (chances) => [0, 1].map((axis) => sum(chances.map((chance, seat) => chance * corners[seat][axis])));
  const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

  function show() {
    const rows = panel.data.players[players.value][rule.value][tails.value];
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
    const favourites = [..."ABC"].filter((_, seat) => chances[seat] === most);
    const who = `${favourites.join(" and ")} ${favourites.length > 1 ? "are the favourites" : "is the favourite"}`;
    const lead = fair ? "the game is all but fair" : `${who}, with ${percent(most)}`;
    panel.say(`With ${chances.length} players and ${counted(+stones.value, "stone")} ${lead}. After heads, the best move is to take ${best.join(" or ")}.`);
    showValue(stones);
    showValue(tails, panel.data.tails[tails.value]);
  }

  show();
};
