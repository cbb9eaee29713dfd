// Draws the merge board. An item is dragged onto its equal, or the two are tapped in turn.

function createView(game, { act }) {
  const DRAG_PIXELS = 8;
  const { values } = game.machine;
  const item = (tier, classes) => icon(`tier-${tier}`, game.data.side, classes);

  function drawBoard(board, before, legal) {
    const canMerge = (source, target) => legal.has(`merge ${source} ${target}`);
    let chosen = null;
    const slots = board.map((tier, slot) =>
      element(
        "button",
        {
          class: `slot${board.some((_, other) => canMerge(slot, other)) ? " paired" : ""}`,
          "data-slot": slot,
          "aria-label": `Slot ${slot}: ${tier ? `tier ${tier}` : "empty"}`,
          disabled: !tier || game.result !== null,
          click: () => tap(slot),
          pointerdown: (event) => drag(event, slot),
        },
        tier && item(tier, tier === before[slot] ? "item" : "item fresh"),
      ),
    );

    function choose(slot) {
      chosen = slot;
      slots.forEach((button, other) => {
        button.setAttribute("aria-pressed", other === slot);
        button.classList.toggle("dimmed", slot !== null && other !== slot && !canMerge(slot, other));
      });
    }

    function tap(slot) {
      if (canMerge(chosen, slot)) act(`merge ${chosen} ${slot}`);
      else choose(chosen === slot ? null : slot);
    }

    function drag(down, slot) {
      const button = slots[slot];
      if (button.disabled) return;
      let moved = false;
      button.setPointerCapture(down.pointerId);
      button.onpointermove = ({ clientX, clientY }) => {
        const [x, y] = [clientX - down.clientX, clientY - down.clientY];
        moved ||= Math.hypot(x, y) > DRAG_PIXELS;
        if (!moved) return;
        choose(slot);
        button.firstChild.style.translate = `${x}px ${y}px`;
      };
      button.onpointerup = button.onpointercancel = ({ clientX, clientY }) => {
        button.onpointermove = button.onpointerup = button.onpointercancel = null;
        button.firstChild.style.translate = "";
        const target = slots.indexOf(document.elementFromPoint(clientX, clientY));
        if (moved && canMerge(slot, target)) act(`merge ${slot} ${target}`);
      };
    }

    const columns = Math.min(values.columns, slots.length);
    const style = `--columns:${columns};--rows:${Math.ceil(slots.length / columns)}`;
    return element("div", { class: "board", style }, slots);
  }

  function draw({ before }) {
    const [now, legal] = [game.state(), new Set(game.legal())];
    const anyPair = legal.size > legal.has("spawn");
    const last = Math.min(values.max_tier, Math.max(now.highestTier + 1, 6));
    const tiers = [4, 3, 2, 1, 0].map((below) => last - below).filter((tier) => tier >= 2);
    const spawn = actionButton(now.freeSlots ? "Spawn an item" : "The board is full", "spawn", act, !now.freeSlots);
    spawn.classList.toggle("quiet", anyPair);
    spawn.toggleAttribute("data-repeat");
    const tally = `${count(now.merges)} merged · ${count(now.spawns)} spawned`;
    const price = (tier) =>
      element("span", { class: "price", title: `Tier ${tier}` }, item(tier, "icon"), count(values.payouts[tier]));
    return {
      progress: tally,
      summary: `${count(now.gold)} gold · ${tally}`,
      buttons: [keyed("S", spawn)],
      parts: [
        box(
          "panel",
          gauge("Gold", now.gold, values.target_gold, { before: before.gold, colour: "yellow" }),
          gauge("Steps left", now.stepsLeft, values.steps, { before: before.stepsLeft, colour: "blue", shows: false }),
        ),
        box("spacer"),
        game.result === null && box("prompt", anyPair ? "Drag or tap two equal items" : "No pair yet: spawn an item"),
        drawBoard(now.board, before.board, legal),
        box("piles muted", label("price", "Pays"), tiers.map(price)),
      ],
    };
  }

  return { draw };
}
