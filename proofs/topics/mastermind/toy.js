// Mastermind, where the reader may change a pin. Either the page holds the code and answers, or the reader does.

const colours = [1, 2, 3, 4, 5, 6];

// A turn is a `guess` with its `hits` and `blows`.
function answerTo(guess, code) {
  const having = (pins, colour) => pins.filter((each) => each === colour).length;
  const hits = guess.filter((colour, pin) => colour === code[pin]).length;
  return { guess, hits, blows: sum(colours.map((colour) => Math.min(having(guess, colour), having(code, colour)))) - hits };
}

// The turns that the last one contradicts, by their places; none of them can be left out. It is null if some code gives
// all the answers, with at most one change of one pin.
function clashOf(turns) {
  const codes = range(4).reduce((shorter) => shorter.flatMap((code) => colours.map((colour) => [...code, colour])), [[]]);
  const fits = (turn, answer) => answer.hits === turn.hits && answer.blows === turn.blows;
  const fitting = new Map(codes.map((code) => [code.join(""), turns.map((turn) => fits(turn, answerTo(turn.guess, code)))]));
  const neighbours = (code) => code.flatMap((_, pin) => colours.map((colour) => code.with(pin, colour)));
  const isPossible = (places) => codes.some((code) => {
    // The change may as well come as late as it can.
    const first = places.findIndex((place) => !fitting.get(code.join(""))[place]);
    const fitsRest = (changed) => places.slice(first).every((place) => fitting.get(changed.join(""))[place]);
    return first < 0 || (first > 0 && neighbours(code).some(fitsRest));
  });
  let kept = range(turns.length);
  if (isPossible(kept)) return null;
  for (const place of range(turns.length - 1)) {
    const fewer = kept.filter((each) => each !== place);
    if (!isPossible(fewer)) kept = fewer;
  }
  return kept.slice(0, -1);
}

toys.mastermind = (panel) => {
  const { nodes, root, most } = panel.data;
  let code = [3, 6, 2, 5];
  let turns; // each also has the `node` that it leads to; and if the page answered, the `code` and any pin just `changed`
  const pins = code.map((_, pin) => html("button", { "data-repeats": "", onclick: () => allowed(pins[pin]) && recolour(pin) }));
  const keeper = panel.control("keeper", start);
  const [hits, blows] = ["hits", "blows"].map((name) => panel.find(`[name=${name}]`));
  const guess = panel.control("guess", () => (keeper.value === "reader" ? hear() : ask()));
  const undo = panel.control("undo", () => ((code = turns.pop().code ?? code), show()));
  panel.control("again", start);
  panel.fill(".secret .pins", pins);

  const node = () => (turns.length ? turns.at(-1).node : root);
  const guessed = () => [...nodes[node()].split(" ")[0]].map(Number);
  const changed = () => (turns.at(-1)?.code ?? code).findIndex((colour, pin) => colour !== code[pin]);
  const said = (turn) => `${counted(turn.hits, "hit")}, ${counted(turn.blows, "blow")}`;
  const drawn = (word) => word.map((colour) => html("span", { class: `c${colour}` }, colour));

  function recolour(pin) {
    code = code.with(pin, (code[pin] % colours.length) + 1);
    show();
  }

  function record(turn) {
    const branch = nodes[node()].split(" ").find((each) => each.startsWith(`${turn.hits}${turn.blows}:`));
    turns.push({ ...turn, node: turn.hits === code.length ? null : +branch.slice(3) });
    show(`${turn.guess.join("")} gets ${said(turn)}. `);
  }

  function ask() {
    record({ ...answerTo(guessed(), code), code, changed: changed() });
  }

  function hear() {
    const turn = { guess: guessed(), hits: +hits.value, blows: +blows.value };
    const clash = clashOf([...turns, turn]);
    if (!clash) {
      hits.value = blows.value = 0;
      return record(turn);
    }
    show();
    for (const place of clash) panel.find(".guesses").children[place].classList.add("clash");
    const numbers = new Intl.ListFormat("en-GB").format(clash.map((place) => String(place + 1)));
    const why = clash.length
      ? `it contradicts ${clash.length > 1 ? `answers ${numbers}, taken together` : `answer ${numbers}`}, even if you changed a pin`
      : `no code gives that answer to ${turn.guess.join("")}`;
    panel.say(`${said(turn)} is impossible: ${why}. Answer again${clash.length ? ", or take an answer back" : ""}.`);
  }

  function row(turn) {
    const pegs = range(turn.hits + turn.blows).map((i) => html("i", { class: i < turn.hits ? "peg hit" : "peg" }));
    return html("li", {},
      html("span", { class: "pins" }, drawn(turn.guess)),
      html("span", { class: "answer", role: "img", "aria-label": said(turn) }, pegs),
      html("small", {}, turn.changed >= 0 ? `after you changed pin ${turn.changed + 1}` : ""));
  }

  function show(news = "") {
    const [over, inHead] = [node() === null, keeper.value === "reader"];
    const spent = turns.some((turn) => turn.changed >= 0);
    pins.forEach((button, pin) => {
      button.textContent = code[pin];
      button.className = `c${code[pin]}`;
      button.setAttribute("aria-label", `Pin ${pin + 1}, colour ${code[pin]}`);
      allow(button, !over && !spent && (changed() < 0 || changed() === pin));
    });
    panel.find(".secret").hidden = inHead;
    panel.find(".asked").hidden = !inHead;
    panel.fill(".asked .pins", drawn(over ? turns.at(-1).guess : guessed()));
    panel.fill(".guesses", turns.map(row));
    allow(guess, !over);
    allow(undo, turns.length > 0);
    guess.textContent = over ? "Found" : `${inHead ? "Answer" : "Guess"} ${turns.length + 1}`;
    if (over) panel.say(`Found in ${counted(turns.length, "guess", "guesses")}, of the ${most} allowed.`);
    else if (inHead) panel.say(`${turns.length ? news : "Think of four digits from 1 to 6. "}What does ${guessed().join("")} get?`);
    else if (!turns.length) panel.say("Press a pin to change its colour. Then let the book guess.");
    else if (changed() >= 0) panel.say(`Pin ${changed() + 1} is changed, and the book has not been told.`);
    else panel.say(news + (spent ? "Your change is used up." : "You may still change one pin."));
  }

  function start() {
    turns = [];
    show();
  }

  start();
};
