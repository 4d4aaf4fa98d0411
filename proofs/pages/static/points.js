// The board of a game for points. Scores are exact: each is a numerator and a denominator. `best` lists all moves that tie.

toys.points = (panel) => {
  const { names, moving, players, positions, ways, best } = panel.data;
  const mostStones = 30;
  const mostTurns = 200; // that the book plays at a stretch; a toss may stay in place for long
  const mostTold = 8;
  const gcd = (a, b) => (b ? gcd(b, a % b) : a < 0n ? -a : a);
  const plus = ([a, b], [c, d]) => [a * d + c * b, b * d].map((part) => part / gcd(a * d + c * b, b * d));
  const written = ([a, b]) => (b == 1 ? `${a}` : `${a}/${b}`);
  const text = (at) => (moving > 1 ? `(${positions[at].slice(0, moving).join(", ")})` : positions[at][0]);
  const player = (seat) => (seat === 0 ? "You" : players > 2 ? `Book ${seat}` : "The book");
  const fresh = (at) => ({ at, seat: 0, scores: range(players).map(() => [0n, 1n]), told: [] });
  let history = [fresh(panel.data.start)];
  const here = () => history.at(-1);
  const hint = panel.control("hint", () => {
    const good = best[here().at].map((place) => ways[here().at][place]);
    const gives = `${good.length > 1 ? "each" : "it"} gives you an expected ${players === 2 ? "lead" : "total"} of ${good[0].worth}`;
    panel.say(`Best is ${good.map((way) => way.name).join(" or ")}. From here on, ${gives}.`);
    panel.markOptions(best[here().at]);
  });
  const undo = panel.control("undo", () => (history.pop(), show()));
  const again = panel.control("again", () => start(history[0].at));

  function start(at) {
    history = [fresh(at)];
    show();
  }

  function after({ at, seat, scores, told }, way) {
    let luck = Math.random();
    const sequel = way.sequels.find((each) => (luck -= each.odds) < 0) ?? way.sequels.at(-1);
    const tossed = way.sequels.length > 1 ? `tossed (chance ${sequel.chance}) ` : "";
    const scored = sequel.score[0] === "0" ? "" : `, scoring ${written(sequel.score)}`;
    return {
      at: sequel.to,
      seat: (seat + sequel.next) % players,
      scores: scores.map((score, each) => (each === seat ? plus(score, sequel.score.map(BigInt)) : score)),
      told: [...told, `${player(seat)}: ${way.name}, ${tossed}to ${text(sequel.to)}${scored}.`],
    };
  }

  function play(way) {
    const byKeyboard = document.activeElement.matches(":focus-visible");
    let state = after({ ...here(), told: [] }, way);
    while (state.seat !== 0 && ways[state.at].length && state.told.length < mostTurns) {
      state = after(state, ways[state.at][best[state.at][0]]);
    }
    history.push(state);
    show();
    if (byKeyboard) (panel.find(".options button") ?? again).focus();
  }

  function result(scores) {
    if (players !== 2) return `The game is over. Your score is ${written(scores[0])}.`;
    const [a, b] = plus(scores[0], [-scores[1][0], scores[1][1]]);
    return `The game is over. You end ${a ? `${written([a < 0n ? -a : a, b])} ${a > 0n ? "ahead" : "behind"}` : "level"}.`;
  }

  function label(way) {
    const [{ to, score }, other] = way.sequels;
    return other ? `${way.name}: toss` : `${way.name}: to ${text(to)}${score[0] === "0" ? "" : `, scoring ${written(score)}`}`;
  }

  function show() {
    const { at, seat, scores, told } = here();
    panel.fill(".heaps", names.flatMap((name, i) => {
      const count = i < moving && positions[at][i] >= 0 && positions[at][i] <= mostStones ? +positions[at][i] : 0;
      return [html("b", {}, `${name} = ${positions[at][i]}`), html("span", {}, range(count).map(() => html("i")))];
    }));
    panel.fill(".scores", scores.map((score, each) => html("span", {}, `${player(each)}: `, html("b", {}, written(score)))));
    panel.fill(".log", (told.length > mostTold ? ["…", ...told.slice(-mostTold)] : told).map((line) => html("li", {}, line)));
    const offered = seat === 0 ? ways[at] : best[at].slice(0, 1).map((place) => ways[at][place]);
    panel.fill(".options", offered.map((way) => html("button", { onclick: () => play(way) }, seat === 0 ? label(way) : "Play on")));
    for (const row of document.querySelectorAll("[data-row]")) row.classList.toggle("here", +row.dataset.row === at);
    panel.say(ways[at].length ? (seat === 0 ? "Your move:" : "It is still not your turn.") : result(scores));
    allow(undo, history.length > 1);
    allow(hint, seat === 0 && ways[at].length > 0);
  }

  const starts = [...document.querySelectorAll("[data-row]")].map((row) => +row.dataset.row);
  const named = (at) => names.map((name, i) => `${name} = ${positions[at][i]}`).join(", ");
  const choice = html("select", { oninput: () => start(+choice.value) }, starts.map((at) => html("option", { value: at }, named(at))));
  choice.value = here().at;
  panel.fill(".starts", html("label", {}, "Start at ", choice));
  show();
};
