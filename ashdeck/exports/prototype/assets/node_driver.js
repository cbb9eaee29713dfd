// Reads {setups, plays} on standard input, and prints how each game ended.

(async () => {
  const { setups, plays } = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const endings = [];
  for (const [n, setup] of wholeSetups(setups).entries()) {
    const game = await loadGame(setup);
    const steps = playThrough(game, { ...plays[n], seat: 0 }).length;
    endings.push(jsonText({ digest: digestText(game), steps, result: game.result, state: asJson(game.state()) }));
  }
  process.stdout.write(`[${endings.join(",")}]`);
})();
