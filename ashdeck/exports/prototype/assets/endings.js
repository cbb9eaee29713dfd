// For checks: plays each of `plays` on its setup, and gives how they ended as JSON text.

async function endingsText({ setups, plays }) {
  const endings = [];
  for (const [n, setup] of wholeSetups(setups).entries()) {
    const game = await loadGame(setup);
    const steps = playThrough(game, { ...plays[n], seat: 0 }).length;
    endings.push(jsonText({ digest: digestText(game), steps, result: game.result, state: asJson(game.state()) }));
  }
  return `[${endings.join(",")}]`;
}
