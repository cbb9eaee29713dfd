// Hosts a game's kernel, as `sending.py` describes it. Its memory never grows, so views stay valid.

const PAGE_BYTES = 65536;
const STACK_BYTES = 4 << 20;
const BATCH_WORDS = 1 << 18;
const NUMBER_ARRAYS = {
  b1: Uint8Array, i1: Int8Array, u1: Uint8Array, i2: Int16Array, u2: Uint16Array, i4: Int32Array,
  u4: Uint32Array, i8: BigInt64Array, u8: BigUint64Array, f8: Float64Array,
};

async function inflated(base64) {
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  writer.write(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  writer.close();
  const pieces = [];
  for (const reader = inflater.readable.getReader(); ; ) {
    const { value, done } = await reader.read();
    if (done) break;
    pieces.push(value);
  }
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

// A record's fields are getters, which read the buffer as it is then.
function readBuffer(buffer, at, kind, convert) {
  if (typeof kind === "string") return convert(new NUMBER_ARRAYS[kind](buffer, at, 1)[0]);
  if (Array.isArray(kind)) {
    const [length, step, item] = kind;
    if (typeof item === "string") return Array.from(new NUMBER_ARRAYS[item](buffer, at, length), convert);
    return Array.from({ length }, (_, n) => readBuffer(buffer, at + n * step, item, convert));
  }
  const record = {};
  for (const [name, [offset, item]] of Object.entries(kind)) {
    const get = () => readBuffer(buffer, at + offset, item, convert);
    Object.defineProperty(record, name, { get, enumerable: true });
  }
  return record;
}

class Machine {
  static #modules = new Map();

  static async load(data) {
    if (!Machine.#modules.has(data.code)) {
      Machine.#modules.set(data.code, inflated(data.code).then((code) => WebAssembly.compile(code)));
    }
    const [module, values] = await Promise.all([Machine.#modules.get(data.code), inflated(data.values)]);
    const machine = new Machine(data, new BigInt64Array(values.buffer));
    machine.code = (await WebAssembly.instantiate(module, { env: machine.#imports })).exports;
    return machine;
  }

  #imports;
  #free;
  #mind;
  #scratchAt = {};

  constructor(data, values) {
    this.data = data;
    this.lineup = data.lineup.map((seat) => ({ ...seat }));
    this.batchGames = Math.max(1, Math.floor(BATCH_WORDS / (data.rows + 2)));
    const own = 2 * data.stateSize + 2 * data.memorySize + values.length + data.mostMoves;
    const scratch = Object.values(data.scratch).reduce((sum, [size]) => sum + size, 0);
    const words = own + scratch + this.batchGames * (data.rows + 2) + (data.mind ? Mind.words(data.mind) : 0);
    this.#free = data.pages * PAGE_BYTES + STACK_BYTES;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((this.#free + 8 * words) / PAGE_BYTES) });
    this.buffer = memory.buffer;
    this.#imports = {
      __linear_memory: memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, this.#free),
      __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: data.tableSize + 1 }),
    };
    this.stateWords = this.allocate(data.stateSize);
    this.memoryWords = this.allocate(data.memorySize);
    this.valueWords = this.allocate(values.length);
    this.valueWords.set(values);
    this.moves = this.allocate(data.mostMoves);
    // Whole games have buffers of their own, so that they leave a game in progress alone.
    this.batch = {
      state: this.allocate(data.stateSize),
      memory: this.allocate(data.memorySize),
      seeds: this.allocate(this.batchGames),
      results: this.allocate(this.batchGames),
      table: this.allocate(this.batchGames * data.rows),
    };
    this.#mind = data.mind && new Mind(this);
    this.at = [this.stateWords.byteOffset, this.valueWords.byteOffset];
    if (data.fields) {
      const exactly = (number) => (Number.isInteger(number) ? BigInt(number) : number);
      const read = (convert) =>
        [data.fields.state, data.fields.values].map((kind, n) => readBuffer(this.buffer, this.at[n], kind, convert));
      [this.state, this.values] = read((number) => Number(number));
      [this.exactState, this.exactValues] = read(exactly);
      [this.scratch, this.exactScratch] = [{}, {}];
      for (const [name, [size, kind]] of Object.entries(data.scratch)) {
        const at = (this.#scratchAt[name] = this.allocate(size).byteOffset);
        this.scratch[name] = readBuffer(this.buffer, at, kind, (number) => Number(number));
        this.exactScratch[name] = readBuffer(this.buffer, at, kind, exactly);
      }
    }
  }

  allocate(words) {
    const part = new BigInt64Array(this.buffer, this.#free, words);
    this.#free += 8 * words;
    return part;
  }

  reset(seed) {
    [this.seed, this.steps] = [seed, 0];
    this.stateWords.fill(0n);
    this.code.reset_memory(this.memoryWords.byteOffset, this.at[1], BigInt(seed));
    this.code.reset(...this.at, BigInt(seed));
  }

  step(move) {
    this.steps++;
    this.code.step(...this.at, BigInt(move));
  }

  legal() {
    if (this.result()) return [];
    return Array.from(this.moves.subarray(0, Number(this.code.legal(...this.at, this.moves.byteOffset))));
  }

  result() {
    return Number(this.code.result(...this.at));
  }

  seat() {
    return Number(this.code.seat(...this.at));
  }

  measure() {
    const { table } = this.batch;
    this.code.measure(...this.at, table.byteOffset, BigInt(this.data.rows), 1n, 0n);
    return table.slice(0, this.data.rows);
  }

  choose(style) {
    return this.code.choose(...this.at, BigInt(style), this.memoryWords.byteOffset);
  }

  // A scratch buffer's array itself, where a getter's copy would be too slow.
  scratchArray(layout, field) {
    const [offset, [length, , item]] = this.data.scratch[layout][1][field];
    return new NUMBER_ARRAYS[item](this.buffer, this.#scratchAt[layout] + offset, length);
  }

  // One of the genre's extras.
  call(name, ...numbers) {
    const scratch = this.data.extras[name].map((layout) => this.#scratchAt[layout]);
    return this.code[`extra_${name}`](...this.at, ...scratch, ...numbers.map((number) => BigInt(number)));
  }

  // A lineup's luck follows from the seed and the number of moves so far.
  think(seats = this.lineup, decisions = this.steps) {
    return this.#mind.choose(seats, decisions);
  }

  // Call it after changing any of `valueWords`.
  derive() {
    this.code.derive?.(this.at[1], this.batch.state.byteOffset);
    this.#mind?.forget();
  }

  seeds(stream, start, count) {
    const found = new BigInt64Array(count);
    for (let done = 0; done < count; done += this.batchGames) {
      const some = Math.min(this.batchGames, count - done);
      this.code.seeds(BigInt(stream), BigInt(start + done), BigInt(some), this.batch.seeds.byteOffset);
      found.set(this.batch.seeds.subarray(0, some), done);
    }
    return found;
  }

  play(seeds) {
    const [first] = this.lineup;
    const isPlain = this.lineup.every((seat) => seat.style === first.style && seat.style >= 0 && !seat.mistakes);
    if (!isPlain) return this.#mind.play(this.lineup, seeds);
    const { state, memory } = this.batch;
    const style = BigInt(first.style);
    return this.inBatches(seeds, (...job) =>
      this.code.play(state.byteOffset, this.at[1], memory.byteOffset, style, ...job),
    );
  }

  // `run` takes the number of games and of rows, and the places of the seeds, results and table.
  inBatches(seeds, run) {
    const { rows } = this.data;
    const { batch } = this;
    const results = new Int8Array(seeds.length);
    const table = Array.from({ length: rows }, () => new BigInt64Array(seeds.length));
    for (let done = 0; done < seeds.length; done += this.batchGames) {
      const some = Math.min(this.batchGames, seeds.length - done);
      batch.seeds.set(seeds.slice(done, done + some));
      // A sheet's loop begins no game after a fault, so the last batch's must not linger.
      batch.state.fill(0n, 0, 8);
      run(BigInt(some), BigInt(rows), batch.seeds.byteOffset, batch.results.byteOffset, batch.table.byteOffset);
      results.set(new Int8Array(this.buffer, batch.results.byteOffset, some), done);
      table.forEach((row, n) => row.set(batch.table.subarray(n * some, (n + 1) * some), done));
    }
    return { results, table };
  }
}
