// The toys that are played turn by turn: Lights Out, Mastermind, Sevens, and the board of any game or puzzle.

toys.lightsout = (panel) => {
  const { effects, quiet, starts } = panel.data;
  const side = Math.sqrt(effects.length);
  let lit, solution, presses, timer;
  const choice = panel.control("start", start);
  const hint = panel.control("hint", () => {
    hint.setAttribute("aria-pressed", hint.getAttribute("aria-pressed") !== "true");
    show();
  });
  panel.control("again", start);
  const lights = effects.map((_, light) =>
    html("button", {
      "aria-label": `Row ${Math.floor(light / side) + 1}, column ${(light % side) + 1}`,
      tabindex: light ? -1 : 0,
      onclick: () => timer || (press(light), presses++, show()),
      onkeydown: (event) => step(event, light),
    }),
  );
  const parities = quiet.map(() => html("small"));
  panel.fill(".lights", lights);
  panel.fill(".quiet", quiet.map((pattern, i) =>
    html("button", { onclick: () => timer || pressAll(pattern) },
      html("span", { class: "unseen" }, `Press quiet pattern ${i + 1}. `),
      html("span", { class: "mini" }, pattern.map((on) => html("i", { class: `d${on}` }))),
      parities[i]),
  ));

  function step(event, light) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (!by) return;
    event.preventDefault();
    const there = lights[light + by] ?? lights[light];
    lights.forEach((button) => (button.tabIndex = button === there ? 0 : -1));
    there.focus();
  }

  function press(light) {
    for (const each of effects[light]) lit[each] ^= 1;
    if (solution) solution[light] ^= 1;
  }

  function pressAll(pattern) {
    const left = range(pattern.length).filter((light) => pattern[light]);
    panel.say("Pressing…");
    timer = setInterval(() => {
      press(left[0]);
      draw((light) => light === left[0]);
      left.shift();
      if (left.length) return;
      timer = clearInterval(timer);
      show();
      panel.say(`${sum(pattern)} presses, and the board is just as it was.`);
    }, matchMedia("(prefers-reduced-motion)").matches ? 0 : 220);
  }

  function draw(isMarked) {
    lights.forEach((button, light) => {
      button.setAttribute("aria-pressed", lit[light] === 1);
      button.classList.toggle("marked", Boolean(isMarked(light)));
      button.title = isMarked(light) ? "Press this" : "";
    });
    quiet.forEach((pattern, i) => {
      const count = sum(pattern.map((on, light) => on & lit[light]));
      parities[i].textContent = `${count} on: ${count % 2 ? "odd" : "even"}`;
    });
  }

  function show() {
    const hinting = hint.getAttribute("aria-pressed") === "true";
    const all = solution ? [solution, ...quiet.map((pattern) => pattern.map((on, light) => on ^ solution[light]))] : [];
    const [shortest] = all.sort((a, b) => sum(a) - sum(b));
    draw((light) => hinting && shortest?.[light]);
    if (!sum(lit)) panel.say(`All dark, in ${counted(presses, "press", "presses")}. Well done!`);
    else if (!hinting) panel.say(`${counted(sum(lit), "light is", "lights are")} on.`);
    else if (shortest) panel.say(`Press the ${counted(sum(shortest), "marked light")}, in any order.`);
    else panel.say("There is no solution: a quiet pattern has an odd number of its lights on.");
  }

  function start() {
    const board = starts[choice.selectedIndex];
    [lit, solution, presses, timer] = [[...board.lit], board.presses && [...board.presses], 0, clearInterval(timer)];
    show();
  }

  start();
};

toys.mastermind = (panel) => {
  const { nodes, root, most } = panel.data;
  const colours = [1, 2, 3, 4, 5, 6];
  const code = [3, 6, 2, 5];
  let node, turn, answered, spent; // `answered` is the code as it stood at the last answer
  const pins = code.map((_, pin) => html("button", { onclick: () => allowed(pins[pin]) && recolour(pin) }));
  const guess = panel.control("guess", ask);
  panel.control("again", start);
  panel.fill(".pins", pins);
  const changed = () => (turn ? code.findIndex((colour, pin) => colour !== answered[pin]) : -1);

  function recolour(pin) {
    code[pin] = (code[pin] % colours.length) + 1;
    show();
  }

  function ask() {
    const [word, ...branches] = nodes[node].split(" ");
    const tried = [...word].map(Number);
    const having = (pegs, colour) => pegs.filter((each) => each === colour).length;
    const hits = tried.filter((colour, pin) => colour === code[pin]).length;
    const blows = sum(colours.map((colour) => Math.min(having(tried, colour), having(code, colour)))) - hits;
    const answer = `${counted(hits, "hit")}, ${counted(blows, "blow")}`;
    const note = changed() < 0 ? "" : `after you changed pin ${changed() + 1}`;
    panel.find(".guesses").append(html("li", {},
      html("span", { class: "pins" }, tried.map((colour) => html("span", { class: `c${colour}` }, colour))),
      html("span", { class: "answer", role: "img", "aria-label": answer }, range(hits + blows).map((i) => html("i", { class: i < hits ? "peg hit" : "peg" }))),
      html("small", {}, note)));
    spent ||= changed() >= 0;
    [turn, answered] = [turn + 1, [...code]];
    node = hits === code.length ? null : +branches.find((branch) => branch.startsWith(`${hits}${blows}:`)).slice(3);
    show(`${word} gets ${answer}. `);
  }

  function show(news = "") {
    const over = node === null;
    pins.forEach((button, pin) => {
      button.textContent = code[pin];
      button.className = `c${code[pin]}`;
      button.setAttribute("aria-label", `Pin ${pin + 1}, colour ${code[pin]}`);
      allow(button, !over && !spent && (changed() < 0 || changed() === pin));
    });
    allow(guess, !over);
    guess.textContent = over ? "Found" : `Guess ${turn + 1}`;
    if (over) panel.say(`Found in ${counted(turn, "guess", "guesses")}, of the ${most} allowed.`);
    else if (!turn) panel.say("Press a pin to change its colour. Then let the book guess.");
    else if (changed() >= 0) panel.say(`Pin ${changed() + 1} is changed, and the book has not been told.`);
    else panel.say(news + (spent ? "Your change is used up." : "You may still change one pin."));
  }

  function start() {
    [node, turn, spent] = [root, 0, false];
    panel.fill(".guesses");
    show();
  }

  start();
};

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
    const end = turn === line.length ? ` ${place}, and no strategy can promise better.` : "";
    if (!line.length) panel.say(`${seatName(first)} starts, and X wins whatever the deal. The claim fails at this position.`);
    else if (!turn) panel.say(`${seatName(first)} starts.`);
    else panel.say(`${seatName(mover)} ${suit === null ? "cannot play, and passes" : `plays ${cardName(suit, played[suit] - 1)}`}.${end}`);
    allow(back, turn > 0);
    allow(next, turn < line.length);
  }

  show(0);
};

// A puzzle has no `losing`, and no opponent. Its states far from the start have no `options`.
toys.board = (panel) => {
  const { names, moving, misere, positions, options, losing } = panel.data;
  const mostStones = 30;
  let history = [panel.data.start];
  const here = () => history.at(-1);
  const text = (at) => (moving > 1 ? `(${positions[at].slice(0, moving).join(", ")})` : positions[at][0]);
  const winning = (at) => options[at].find((option) => losing[option]);
  const hint = panel.control("hint", () => {
    const move = winning(here());
    panel.say(move === undefined ? `${text(here())} is lost: every move leaves the book a win.` : `Move to ${text(move)}.`);
  });
  const undo = panel.control("undo", () => (history.pop(), show()));
  const again = panel.control("again", () => start(history[0]));

  function start(at) {
    history = [at];
    show();
  }

  function play(at) {
    const byKeyboard = document.activeElement.matches(":focus-visible");
    // From a lost position, the book keeps the game going as long as it can.
    const reply = losing && (winning(at) ?? [...options[at]].sort((a, b) => options[b].length - options[a].length)[0]);
    history.push(reply ?? at);
    show(`You move to ${text(at)}. ` + (reply === undefined ? "" : `The book moves to ${text(reply)}. `), reply !== undefined);
    if (byKeyboard) (panel.find(".options button") ?? again).focus();
  }

  function prompt(yours) {
    const moves = options[here()];
    if (!moves) return "This page knows no moves beyond here.";
    if (!losing) return moves.length ? `${counted(history.length - 1, "move")} so far. Move to:` : "No move is left.";
    if (moves.length) return "Your move, to:";
    return `${yours ? "You have" : "The book has"} no move, so ${yours === misere ? "you win!" : "the book wins."}`;
  }

  function show(news = "", yours = true) {
    const position = positions[here()];
    const moves = options[here()] ?? [];
    // Where a move only takes stones from one heap, the pointer can make it on the stones.
    const stone = (i, left) => {
      const move = moves.find((option) => positions[option].every((x, j) => x === (j === i ? String(left) : position[j])));
      return html("i", move === undefined ? {} : { class: "loose", onclick: () => play(move) });
    };
    panel.fill(".heaps", names.flatMap((name, i) => {
      const stones = i < moving && position[i] >= 0 && position[i] <= mostStones ? range(+position[i]) : [];
      return [html("b", {}, `${name} = ${position[i]}`), html("span", {}, stones.map((left) => stone(i, left)))];
    }));
    panel.fill(".options", moves.map((option) => html("button", { onclick: () => play(option) }, text(option))));
    const reached = new Set(moves.map((option) => String(positions[option])));
    for (const cell of document.querySelectorAll("[data-at]")) {
      cell.classList.toggle("here", cell.dataset.at === String(position));
      cell.classList.toggle("reached", reached.has(cell.dataset.at));
    }
    panel.say(news + prompt(yours));
    allow(undo, history.length > 1);
    if (hint) allow(hint, moves.length > 0);
  }

  if (losing) {
    const number = new Map(positions.map((position, at) => [String(position), at]));
    const choices = names.map((_, i) => {
      const values = [...new Set(positions.map((position) => position[i]))].sort((a, b) => a - b);
      const choice = html("select", { oninput: jump }, values.map((value) => html("option", {}, value)));
      choice.value = positions[here()][i];
      return choice;
    });
    const fault = html("span", { class: "aside", role: "status" });
    function jump() {
      const at = number.get(String(choices.map((choice) => choice.value)));
      fault.textContent = at === undefined ? "That position is not on this board." : "";
      if (at !== undefined) start(at);
    }
    panel.fill(".starts", choices.map((choice, i) => html("label", {}, `${names[i]} = `, choice)), fault);
  }
  show();
};
