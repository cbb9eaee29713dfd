// Draws the deckbuilder: the enemy and what it intends, the player, and the hand or the rewards.

function createView(game, { act }) {
  const { state, values } = game.machine;
  const { cards, enemies } = game.data;
  const STATUSES = { block: "blue", strength: "orange", poison: "green", vulnerable: "purple", weak: "purple" };
  const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
  const strikes = (damage, hits) => (hits > 1 ? `${count(damage / hits)} × ${hits}` : count(damage));
  const effectsOf = (names, amount) => names.filter(amount).map((name) => `${capitalised(name)} ${count(amount(name))}`);

  function statusChips(prefix) {
    return Object.entries(STATUSES).map(([status, colour]) =>
      effectsOf([status], () => state[prefix + status]).map((text) => label(`chip ${colour}`, text)),
    );
  }

  function intent(name) {
    const amount = (effect) => values[`move_${effect}`][state.move];
    const attack = amount("attack") && `Attacks for ${strikes(game.ask("enemy_damage"), amount("hits"))}`;
    const effects = [attack, ...effectsOf(["block", "strength", "vulnerable", "weak"], amount)];
    return box(
      "intent",
      label("muted", name === "attack" ? "Next move" : `Next move: ${name}`),
      element("strong", {}, effects.filter(Boolean).join(" · ") || "Waits"),
    );
  }

  function cardButton(kind, verb, slot, legal) {
    const [card, action] = [cards[kind], `${verb} ${slot}`];
    const damage = verb === "take" ? card.damage * card.hits : game.ask("card_damage", kind);
    const lines = [
      card.damage && `Deal ${strikes(damage, card.hits)}`,
      ...effectsOf(["block", "poison", "vulnerable", "weak", "strength", "draw", "energy", "heal"], (name) => card[name]),
      card.exhaust && "Exhaust",
    ].filter(Boolean);
    const colour = card.damage ? "red" : card.block ? "blue" : lines.length ? "green" : "grey";
    const marks = { "data-action": action, "data-key": digitKey(slot), "data-once": true };
    return element(
      "button",
      { class: `card ${colour}`, ...marks, disabled: !legal.includes(action), click: () => act(action) },
      element("span", { class: "cost", "aria-label": `Costs ${card.cost}` }, String(card.cost)),
      label("title", card.name),
      (lines.length ? lines : ["No effect"]).map((line) => label("effect", line)),
    );
  }

  function draw({ before }) {
    const [now, legal, foe] = [game.state(), game.legal(), enemies[state.fight]];
    const isChoosing = state.in_offer > 0;
    const isFighting = game.result === null && !isChoosing;
    const [verb, pile] = isChoosing ? ["take", "offer"] : ["play", "hand"];
    const hand = now[pile].map((_, slot) => cardButton(state[pile][slot], verb, slot, legal));
    const isStuck = legal.length === 1;
    let prompt = isStuck ? "Nothing left to play" : "Tap a card to play it";
    if (!state.plays_left) prompt = `No more than ${values.play_limit} a turn`;
    if (isChoosing) prompt = "Fight won. Choose a card for your deck";
    const piles = { Draw: now.draw, Discard: now.discard, Exhausted: now.exhausted };
    const end = keyed("E", actionButton(isChoosing ? "Take no card" : "End turn", "end", act));
    end.classList.toggle("quiet", !isStuck);
    const enemyBefore = before.fight === now.fight ? before.enemyHp : now.enemyHp;
    return {
      progress:
        (enemies.length > 1 ? `Fight ${now.fight} of ${enemies.length} · ` : "") + `Turn ${now.turn} of ${values.turn_limit}`,
      summary: `${count(now.playerHp)} HP left · ${count(now.played)} played · ${count(now.dealt)} damage dealt`,
      buttons: [end],
      parts: [
        box(
          "panel",
          gauge(foe.name, now.enemyHp, values.fight_hp[state.fight], { before: enemyBefore, colour: "red" }),
          box("chips", statusChips("enemy_")),
          isFighting && intent(foe.moves[now.intent]),
        ),
        box(
          "panel",
          gauge("You", now.playerHp, values.player_hp, { before: before.playerHp, colour: "green" }),
          box("chips", label("chip energy", `Energy ${now.energy} / ${values.energy_max}`), statusChips("")),
        ),
        box("spacer"),
        game.result === null && box("prompt", prompt),
        game.result === null && box("hand", hand),
        box(
          "piles muted",
          Object.entries(piles)
            .filter(([name, held]) => held.length || name !== "Exhausted")
            .map(([name, held]) => label("", `${name} ${held.length}`)),
        ),
      ],
    };
  }

  return { draw };
}
