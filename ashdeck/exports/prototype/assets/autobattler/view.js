// Draws the auto-battler: the coming fight, the field, the bench and the shop.

function createView(game, shell) {
  const { state, values } = game.machine;
  const { units, traits, stars, colours } = game.data;
  let [chosen, news] = [null, ""]; // `chosen` is a place and a slot, such as "bench 2"

  const kindOf = (piece) => values.piece_kind[piece];
  const colourOf = (trait) => colours[trait % colours.length];
  const signed = (change) => `${change < 0 ? "−" : "+"}${count(Math.abs(change))}`;

  // An action that is the round's last starts the fight too, which a preview must not give away.
  function changeBy(action, field) {
    const before = state[field];
    return state.actions_left > 1 ? game.preview(action, () => state[field]) - before : 0;
  }

  function tile(piece, attributes, footnote) {
    const trait = values.piece_trait[piece];
    return element(
      "button",
      { class: `unit ${colourOf(trait)}`, ...attributes },
      label("title", units[kindOf(piece)]),
      label("name", traits[trait]),
      label("", `Power ${count(values.piece_power[piece][0])}`),
      footnote,
    );
  }

  function row(title, notes, tiles, places) {
    const vacancies = upTo(Math.max(0, places - tiles.length)).map(() => box("vacancy"));
    const columns = places === 6 ? 6 : places > 5 ? Math.max(4, Math.ceil(places / 2)) : 5;
    return box(
      "",
      box("heading muted", element("strong", {}, title), notes),
      element("div", { class: "units", style: `--columns:${columns}` }, tiles, vacancies),
    );
  }

  function held(place) {
    return state[place].slice(0, state[`in_${place}`]).map((piece, slot) => {
      const name = `${place} ${slot}`;
      const click = () => {
        chosen = chosen === name ? null : name;
        shell.redraw();
      };
      const attributes = { "data-slot": name, "aria-pressed": String(chosen === name), disabled: game.result !== null, click };
      return tile(piece, attributes, label("", "★".repeat((piece % stars) + 1)));
    });
  }

  function offers(legal) {
    return state.shop.slice(0, state.in_shop).map((kind, slot) => {
      const action = `buy ${slot}`;
      const marks = { "data-action": action, "data-key": digitKey(slot), "data-once": true };
      const makesStar = legal.includes(action) && changeBy(action, "combined") > 0;
      const note = makesStar ? "New ★" : state.owned[kind] ? `Have ${state.owned[kind]}` : "\u00a0";
      const attributes = { ...marks, disabled: !legal.includes(action), click: () => shell.act(action) };
      return tile(kind * stars, attributes, [label("price", `${values.units_cost[kind]} gold`), label("", note)]);
    });
  }

  function traitChips() {
    const kinds = [...new Set(state.field.slice(0, state.in_field).map(kindOf))];
    return traits.map((name, trait) => {
      const [have, need] = [kinds.filter((kind) => values.piece_trait[kind * stars] === trait).length, values.traits_size[trait]];
      const text = `${name} ${have}/${need} +${values.traits_bonus_permille[trait] / 10}%`;
      return have > 0 && label(`chip ${colourOf(trait)}${have < need ? " off" : ""}`, have < need ? text : `✓ ${text}`);
    });
  }

  function orders(legal) {
    if (!chosen) {
      const canBuy = legal.some((action) => action.startsWith("buy"));
      const advice = state.in_bench ? "Tap one of your units to move or sell it" : canBuy ? "Tap a unit in the shop to buy it" : "Fight when you are ready";
      return box("orders prompt", game.result === null && advice);
    }
    const [place, slot] = chosen.split(" ");
    const order = (verb, key, words, field, unit) => {
      const action = `${verb} ${slot}`;
      const change = legal.includes(action) && changeBy(action, field);
      const marks = { "data-action": action, "data-key": key, "data-once": true };
      const attributes = { ...marks, disabled: !legal.includes(action), click: () => shell.act(action) };
      return element("button", attributes, change ? `${words} (${signed(change)} ${unit})` : words);
    };
    if (place === "field") {
      return box("orders", order("bench", "M", legal.includes(`bench ${slot}`) ? "To the bench" : "The bench is full", "power", "power"));
    }
    const words = state.in_field < state.level ? "To the field" : `Replace ${units[kindOf(state.field[state.weakest])]}`;
    return box("orders", order("field", "M", words, "power", "power"), order("sell", "S", "Sell", "gold", "gold"));
  }

  function duel(before) {
    const [least, most] = game.result ? [state.last_enemy, state.last_enemy] : [0, 1].map((end) => game.ask("enemy_bound", end));
    const part = (amount, classes) =>
      element("div", { class: classes, style: `--from:auto;width:${(100 * amount) / Math.max(most, state.power, 1)}%` });
    const side = (name, amount, colour, bars) =>
      box(colour, box("row", label("name", name), label("amount", amount)), box("track", bars));
    return box(
      "panel duel",
      gauge("HP", state.hp, values.player_hp, { before: before.hp, colour: "green" }),
      box("gold", element("strong", {}, `${count(state.gold)} gold`), label("interest", `Interest +${game.ask("interest")}`)),
      side("Your power", count(state.power), "blue", part(state.power, "")),
      side("Enemy", least === most ? count(most) : `${count(least)}–${count(most)}`, "red", [part(least, ""), part(most - least, "luck")]),
      box("news", news),
    );
  }

  function fightNews(before, now) {
    const scores = `${count(now.power)} to ${count(now.lastEnemy)}`;
    const paid = now.dealt > before.dealt ? `, +${count(now.dealt - before.dealt)} gold` : "";
    return now.roundsWon > before.roundsWon
      ? `✓ Won ${scores}${paid}`
      : `✕ Lost ${scores}, −${count(before.hp - now.hp)} HP${paid}`;
  }

  function draw({ action, before, isStart }) {
    const [now, legal] = [game.state(), game.legal()];
    if (action || isStart) chosen = null;
    if (isStart) news = "";
    if (action && (now.round > before.round || game.result)) news = fightNews(before, now);
    const main = (key, text, detail, name) => {
      const button = actionButton([text, element("small", {}, detail)], name, shell.act, !legal.includes(name));
      button.classList.toggle("quiet", name !== "fight");
      return keyed(key, button);
    };
    const levelPrice = state.level < values.top_level ? `${count(game.ask("level_price"))} gold` : "At the top";
    return {
      wide: true,
      progress: `Round ${now.round} of ${values.rounds}`,
      summary: `${counted(now.roundsWon, "fight")} won · ${count(now.hp)} HP left`,
      buttons: [
        main("R", "Reroll", `${count(values.reroll_cost)} gold`, "reroll"),
        main("L", "Level up", levelPrice, "level"),
        main("F", "Fight", `${counted(now.actionsLeft, "action")} left`, "fight"),
      ],
      parts: [
        duel(before),
        row(`Field ${state.in_field}/${state.level}`, traitChips(), held("field"), state.level),
        values.bench_size > 0 && row("Bench", "These do not fight", held("bench"), values.bench_size),
        orders(legal),
        box("spacer"),
        game.result === null && row("Shop", "Three alike make a star", offers(legal), values.shop_size),
      ],
    };
  }

  return { draw };
}
