// The deckbuilder's rules once more, sharing nothing with the kernel, as a check on it.
// It reads a list of {setup, seed, actions} on standard input, and prints how each game ended.
// A pile is an array of cards whose top is its last.
// Every number stays far below 2^53, so the arithmetic is exact.

const percentOf = (amount, percent) => Math.floor((amount * percent) / 100);

const paramsOf = (setup) => ({ ...setup.defaults.params, ...setup.spec.params });
const rowsOf = (setup, table) => (setup.spec.rules[table] ?? []).map((row) => ({ ...setup.defaults.rows[table], ...row }));

function enemiesOf(setup) {
  const { enemyHp, enemyAttack } = paramsOf(setup);
  const plain = [{ ...setup.defaults.rows.intents, name: "attack", attack: enemyAttack }];
  const enemies = rowsOf(setup, "enemies").map((row) => {
    const moves = rowsOf(setup, "intents")
      .filter((move) => move.enemy === row.name)
      .map((move) => ({ ...move, attack: move.attack + percentOf(enemyAttack, move.attackPercent) }));
    const hp = Math.max(1, row.hp + percentOf(enemyHp, row.hpPercent));
    return { name: row.name, hp, moves: moves.length ? moves : plain };
  });
  return enemies.length ? enemies : [{ name: "Enemy", hp: enemyHp, moves: plain }];
}

class Game {
  constructor(setup, seed) {
    this.params = paramsOf(setup);
    this.cards = rowsOf(setup, "cards");
    this.enemies = enemiesOf(setup);
    this.rng = seed;
    this.result = null;
    this.player = { hp: this.params.playerHp };
    this.dealt = this.played = 0;
    this.offer = [];
    this.taken = [];
    this.startFight(0);
  }

  step(action) {
    const [verb, slot] = action.split(" ");
    if (this.offer.length) {
      if (verb === "take" && this.offer[slot]) this.taken.push(this.offer[slot]);
      else if (verb !== "end") return;
      this.offer = [];
      this.startFight(this.fight + 1);
    } else if (verb === "end") this.endTurn();
    else if (verb === "play" && this.canPlay(Number(slot))) this.play(Number(slot));
  }

  canPlay(slot) {
    const card = this.hand[slot];
    return Boolean(card) && card.cost <= this.energy && this.playedThisTurn < this.params.playLimit;
  }

  get move() {
    return this.enemies[this.fight].moves[this.intent];
  }

  // The damage of one hit.
  hit(base, attacker, target) {
    if (base === 0) return 0;
    let damage = base + attacker.strength;
    if (attacker.weak) damage = percentOf(damage, 100 - this.params.weakPercent);
    if (target.vulnerable) damage = percentOf(damage, 100 + this.params.vulnerablePercent);
    return damage;
  }

  roll(bound) {
    this.rng = (this.rng * 48271) % 2147483647;
    return this.rng % bound;
  }

  shuffled(pile) {
    for (let i = pile.length - 1; i > 0; i--) {
      const j = this.roll(i + 1);
      [pile[i], pile[j]] = [pile[j], pile[i]];
    }
    return pile;
  }

  drawCards(count) {
    for (let n = 0; n < count && this.hand.length < this.params.handLimit; n++) {
      if (!this.draw.length) this.draw = this.shuffled(this.discard.splice(0));
      if (this.draw.length) this.hand.push(this.draw.pop());
    }
  }

  startFight(fight) {
    const unaffected = { block: 0, strength: 0, vulnerable: 0, weak: 0 };
    this.fight = fight;
    this.player = { ...unaffected, hp: this.player.hp };
    this.enemy = { ...unaffected, hp: this.enemies[fight].hp, poison: 0 };
    this.intent = 0;
    const deck = this.cards.flatMap((card) => Array(card.count).fill(card));
    this.draw = this.shuffled([...deck, ...this.taken]);
    this.hand = [];
    this.discard = [];
    this.exhausted = [];
    this.startTurn(1);
    if (this.params.enemyFirst) this.enemyMoves();
  }

  startTurn(turn) {
    this.turn = turn;
    this.energy = this.params.energyMax;
    this.player.block = this.playedThisTurn = 0;
    this.drawCards(this.params.handSize);
  }

  play(slot) {
    const { player, enemy } = this;
    const [card] = this.hand.splice(slot, 1);
    this.energy += card.energy - card.cost;
    this.played++;
    this.playedThisTurn++;
    const damage = this.hit(card.damage, player, enemy) * card.hits;
    const absorbed = Math.min(damage, enemy.block);
    enemy.block -= absorbed;
    this.wound(damage - absorbed);
    player.block += card.block;
    player.strength += card.strength;
    this.heal(card.heal);
    enemy.poison += card.poison;
    enemy.vulnerable += card.vulnerable;
    enemy.weak += card.weak;
    this.drawCards(card.draw);
    (card.exhaust ? this.exhausted : this.discard).push(card);
    if (enemy.hp === 0) this.winFight();
  }

  wound(damage) {
    const lost = Math.min(damage, this.enemy.hp);
    this.enemy.hp -= lost;
    this.dealt += lost;
  }

  heal(amount) {
    this.player.hp = Math.min(this.params.playerHp, this.player.hp + amount);
  }

  endTurn() {
    this.discard.push(...this.hand.splice(0));
    if (this.enemy.poison) this.wound(this.enemy.poison--);
    if (this.enemy.hp === 0) return this.winFight();
    this.enemyMoves();
    if (this.result !== null) return;
    if (this.turn < this.params.turnLimit) return this.startTurn(this.turn + 1);
    this.player.hp = Math.max(0, this.player.hp - this.params.punishHp);
    this.result = "timeout";
  }

  enemyMoves() {
    const { player, enemy, move } = this;
    const damage = this.hit(move.attack, enemy, player) * move.hits;
    player.hp = Math.max(0, player.hp - Math.max(0, damage - player.block));
    if (player.hp === 0) {
      this.result = "loss";
      return;
    }
    enemy.block = move.block;
    enemy.strength += move.strength;
    for (const side of [player, enemy]) {
      side.vulnerable = Math.max(0, side.vulnerable - 1);
      side.weak = Math.max(0, side.weak - 1);
    }
    player.vulnerable += move.vulnerable;
    player.weak += move.weak;
    this.intent = (this.intent + 1) % this.enemies[this.fight].moves.length;
  }

  winFight() {
    if (this.fight === this.enemies.length - 1) {
      this.result = "win";
      return;
    }
    this.discard.push(...this.hand.splice(0));
    this.heal(this.params.restHeal);
    const left = this.cards.filter((card) => card.rewardWeight);
    while (this.offer.length < this.params.rewardChoices && left.length) {
      let rolled = this.roll(left.reduce((total, card) => total + card.rewardWeight, 0));
      const index = left.findIndex((card) => (rolled -= card.rewardWeight) < 0);
      this.offer.push(...left.splice(index, 1));
    }
    if (!this.offer.length) this.startFight(this.fight + 1);
  }

  conserved() {
    const met = this.enemies.slice(0, this.fight + 1);
    return this.dealt + this.enemy.hp === met.reduce((total, enemy) => total + enemy.hp, 0);
  }

  state() {
    const { player, enemy, hand, draw, discard, exhausted } = this;
    const names = (pile) => pile.map((card) => card.name);
    return {
      turn: this.turn,
      energy: this.energy,
      block: player.block,
      playerHp: player.hp,
      enemyHp: enemy.hp,
      dealt: this.dealt,
      played: this.played,
      cardCount: hand.length + draw.length + discard.length + exhausted.length,
      fight: this.fight + 1,
      intent: this.intent,
      playedThisTurn: this.playedThisTurn,
      strength: player.strength,
      vulnerable: player.vulnerable,
      weak: player.weak,
      enemyBlock: enemy.block,
      enemyPoison: enemy.poison,
      enemyStrength: enemy.strength,
      enemyVulnerable: enemy.vulnerable,
      enemyWeak: enemy.weak,
      hand: names(hand),
      draw: names(draw),
      discard: names(discard),
      exhausted: names(exhausted),
      offer: names(this.offer),
      taken: names(this.taken),
    };
  }
}

const endings = JSON.parse(require("fs").readFileSync(0, "utf8")).map(({ setup, seed, actions }) => {
  const game = new Game(setup, seed);
  actions.forEach((action) => game.step(action));
  return { result: game.result, state: game.state(), conserved: game.conserved() };
});
process.stdout.write(JSON.stringify(endings));
