// A counterexample about Sevens, played card by card.

toys.sevens = (panel) => {
  let turn = 0;
  const choice = panel.control("case", () => show(0));
  const back = panel.control("back", () => show(turn - 1));
  const next = panel.control("next", () => show(turn + 1));
  const seatName = (seat) => (seat ? `Seat ${seat}` : "X");
  const cardName = (suit, place) => String.fromCharCode(65 + suit) + (place + 1);

  function show(count) {
    const { suits, hands, first, rank, deal, line } = panel.data.cases[choice.selectedIndex];
    turn = count;
    const played = suits.map((_, k) => line.slice(0, turn).filter(([, suit]) => suit === k).length);
    const [mover, suit] = line[turn - 1] ?? [];
    const holder = (k, place) => deal?.[k][place] ?? (suits[k][place] ? 0 : null);
    const card = (k, place, kind) => html("span", { class: `card ${kind}${suits[k][place] ? " own" : ""}` }, cardName(k, place));
    panel.quote(choice.selectedIndex);
    panel.fill(".suits", html("p", { class: "aside" }, "The table"), suits.map((cards, k) =>
      html("div", {}, cards.map((_, place) => card(k, place, place >= played[k] ? "gap" : k === suit && place === played[k] - 1 ? "down fresh" : "down"))),
    ));
    panel.fill(".hands", html("p", { class: "aside" }, "The hands"), range(hands.length + 1).map((seat) => {
      const held = suits.flatMap((cards, k) =>
        range(cards.length).filter((place) => place >= played[k] && holder(k, place) === seat).map((place) => card(k, place, place === played[k] ? "ready" : "held")),
      );
      const shown = seat && !deal ? range(hands[seat - 1]).map(() => html("span", { class: "card" }, "?")) : held;
      const moving = turn < line.length && line[turn][0] === seat;
      return html("div", { class: moving ? "moving" : "" }, html("b", {}, seatName(seat)), shown.length ? shown : html("i", {}, "out"));
    }));
    const place = rank === hands.length + 1 ? "X is last" : `X takes place ${rank}`;
    const outcome = rank === 1 ? "X is out first, and can be so in every other deal of the hidden cards" : `${place}, and no strategy can promise better`;
    const end = turn === line.length ? ` ${outcome}.` : "";
    if (!line.length) panel.say(`${seatName(first)} starts, and X wins whatever the deal.`);
    else if (!turn) panel.say(`${seatName(first)} starts.`);
    else panel.say(`${seatName(mover)} ${suit === null ? "cannot play, and passes" : `plays ${cardName(suit, played[suit] - 1)}`}.${end}`);
    allow(back, turn > 0);
    allow(next, turn < line.length);
  }

  show(0);
};
