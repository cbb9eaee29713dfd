// Plays one seat of a sheet by the given moves, with the bots in the others, and prints all it saw.

(async () => {
  const { setups, plays } = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const found = [];
  for (const [n, setup] of wholeSetups(setups).entries()) {
    const game = await loadGame(setup);
    const { seed, seat, moves, lineup = 0 } = plays[n];
    game.lineup = game.lineups[lineup];
    game.start(seed, seat);
    const [actions, steps] = [[], []];
    const note = () => steps.push({ ...game.sights.at(-1), legal: game.legal(), digest: game.digest() });
    for (note(); game.result === null && (moves.length || !game.personActs); note()) {
      const action = game.personActs ? moves.shift() : game.botAction();
      if (action === null) break;
      game.step(action);
      actions.push(action);
    }
    const about = { actions, steps, fault: game.fault, ending: game.result && game.ending(), opponents: game.opponents };
    const address = sequenceText(game.forAddress(actions));
    const reopened = game.fromAddress({ seed, seat, actions: parseSequence(address, setup.maxSteps) });
    found.push({ ...about, address, reopened, sequence: sequenceText(actions), record: recordText(game, setup, { seed, seat, actions }) });
  }
  process.stdout.write(JSON.stringify(found));
})();
