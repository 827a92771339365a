// @ts-nocheck
/* eslint-disable */
// Generated from crates/wasm by .ci/wasm.sh.

/**
 * What a player who asks for a hint is told.
 */
export class Advice {
    static __wrap(ptr) {
        const obj = Object.create(Advice.prototype);
        obj.__wbg_ptr = ptr;
        AdviceFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        AdviceFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_advice_free(ptr, 0);
    }
    /**
     * `play`, `undo`, `unsolvable`, or `undecided` if the search gave up at its limit.
     * @returns {string}
     */
    get kind() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.__wbg_get_advice_kind(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * The move to play.
     * @returns {string | undefined}
     */
    get move() {
        const ret = wasm.__wbg_get_advice_move(this.__wbg_ptr);
        return ret === 0xFFFFFF ? undefined : String.fromCodePoint(ret);
    }
    /**
     * How many moves to undo, before the game can be won again.
     * @returns {number}
     */
    get undos() {
        const ret = wasm.__wbg_get_advice_undos(this.__wbg_ptr);
        return ret >>> 0;
    }
}
if (Symbol.dispose) Advice.prototype[Symbol.dispose] = Advice.prototype.free;

/**
 * One attempt at a level. It holds a copy of the level, so free it once it is over.
 */
export class Game {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        GameFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_game_free(ptr, 0);
    }
    /**
     * What to do next, unless the game is won. It searches, which takes seconds on a large level.
     * @returns {Advice | undefined}
     */
    advice() {
        const ret = wasm.game_advice(this.__wbg_ptr);
        return ret === 0 ? undefined : Advice.__wrap(ret);
    }
    /**
     * What they cost.
     * @returns {number}
     */
    get cost() {
        const ret = wasm.game_cost(this.__wbg_ptr);
        return ret;
    }
    /**
     * Those of them that ended beside a hazard or a mover.
     * @returns {number}
     */
    get exposure() {
        const ret = wasm.game_exposure(this.__wbg_ptr);
        return ret;
    }
    /**
     * Whether the player has left by the door.
     * @returns {boolean}
     */
    get isWon() {
        const ret = wasm.game_isWon(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * The hazard or the mover that killed the player, if one did.
     * @returns {string | undefined}
     */
    get killer() {
        const ret = wasm.game_killer(this.__wbg_ptr);
        return ret === 0xFFFFFF ? undefined : String.fromCodePoint(ret);
    }
    /**
     * With the player on the start.
     * @param {Level} level
     */
    constructor(level) {
        _assertClass(level, Level);
        const ret = wasm.game_new(level.__wbg_ptr);
        this.__wbg_ptr = ret;
        GameFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * The state after the last move, or at the moment of the player's death.
     * @returns {State}
     */
    state() {
        const ret = wasm.game_state(this.__wbg_ptr);
        return State.__wrap(ret);
    }
    /**
     * Makes a move. Once the game is over, nothing happens.
     * @param {string} letter
     * @returns {Turn}
     */
    step(letter) {
        const char0 = letter.codePointAt(0);
        _assertChar(char0);
        const ret = wasm.game_step(this.__wbg_ptr, char0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return Turn.__wrap(ret[0]);
    }
    /**
     * The moves made and not undone.
     * @returns {number}
     */
    get steps() {
        const ret = wasm.game_steps(this.__wbg_ptr);
        return ret;
    }
    /**
     * Takes back a move, a deadly one too. A win stands.
     */
    undo() {
        wasm.game_undo(this.__wbg_ptr);
    }
}
if (Symbol.dispose) Game.prototype[Symbol.dispose] = Game.prototype.free;

/**
 * A valid level.
 */
export class Level {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        LevelFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_level_free(ptr, 0);
    }
    /**
     * Whether it has patrols or chasers, and so lets the player wait.
     * @returns {boolean}
     */
    get hasMovers() {
        const ret = wasm.level_hasMovers(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * Whether the piece drawn on a square is no longer there: it is taken, open, or a mover.
     * @param {State} state
     * @param {number} square
     * @returns {boolean}
     */
    isVacated(state, square) {
        _assertClass(state, State);
        const ret = wasm.level_isVacated(this.__wbg_ptr, state.__wbg_ptr, square);
        return ret !== 0;
    }
    /**
     * How many more keys the door needs.
     * @param {State} state
     * @returns {number}
     */
    keysMissing(state) {
        _assertClass(state, State);
        const ret = wasm.level_keysMissing(this.__wbg_ptr, state.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * How many keys open the door.
     * @returns {number}
     */
    get keysNeeded() {
        const ret = wasm.level_keysNeeded(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * The patrols, and then the chasers. Throughout a turn they keep their order.
     * @param {State} state
     * @returns {Mover[]}
     */
    movers(state) {
        _assertClass(state, State);
        const ret = wasm.level_movers(this.__wbg_ptr, state.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * Reads level text, or throws an error that names the line and the fix.
     * @param {string} text
     */
    constructor(text) {
        const ptr0 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.level_new(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        LevelFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * The square that the player stands on.
     * @param {State} state
     * @returns {number}
     */
    playerSquare(state) {
        _assertClass(state, State);
        const ret = wasm.level_playerSquare(this.__wbg_ptr, state.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * The rules that it adds to the plain game.
     * @returns {Rule[]}
     */
    rules() {
        const ret = wasm.level_rules(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * The small keys that the player has taken and not yet spent.
     * @param {State} state
     * @returns {number}
     */
    smallKeys(state) {
        _assertClass(state, State);
        const ret = wasm.level_smallKeys(this.__wbg_ptr, state.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * Follows a route from the start.
     * @param {string} route
     * @returns {Walk}
     */
    walk(route) {
        const ptr0 = passStringToWasm0(route, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.level_walk(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return Walk.__wrap(ret[0]);
    }
}
if (Symbol.dispose) Level.prototype[Symbol.dispose] = Level.prototype.free;

/**
 * A patrol or a chaser.
 */
export class Mover {
    static __wrap(ptr) {
        const obj = Object.create(Mover.prototype);
        obj.__wbg_ptr = ptr;
        MoverFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        MoverFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_mover_free(ptr, 0);
    }
    /**
     * Where it stands.
     * @returns {number}
     */
    get square() {
        const ret = wasm.__wbg_get_mover_square(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * Its tile, which shows where a patrol faces.
     * @returns {string}
     */
    get symbol() {
        const ret = wasm.__wbg_get_mover_symbol(this.__wbg_ptr);
        return String.fromCodePoint(ret);
    }
}
if (Symbol.dispose) Mover.prototype[Symbol.dispose] = Mover.prototype.free;

/**
 * One way in which a level departs from the plain game.
 */
export class Rule {
    static __wrap(ptr) {
        const obj = Object.create(Rule.prototype);
        obj.__wbg_ptr = ptr;
        RuleFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RuleFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rule_free(ptr, 0);
    }
    /**
     * The name of a mechanic or of a field.
     * @returns {string}
     */
    get name() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.__wbg_get_rule_name(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * A sentence or two for the player.
     * @returns {string}
     */
    get text() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.__wbg_get_rule_text(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
}
if (Symbol.dispose) Rule.prototype[Symbol.dispose] = Rule.prototype.free;

/**
 * One moment of a game. It means something only with its level.
 */
export class State {
    static __wrap(ptr) {
        const obj = Object.create(State.prototype);
        obj.__wbg_ptr = ptr;
        StateFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        StateFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_state_free(ptr, 0);
    }
}
if (Symbol.dispose) State.prototype[Symbol.dispose] = State.prototype.free;

/**
 * What came of a move.
 */
export class Turn {
    static __wrap(ptr) {
        const obj = Object.create(Turn.prototype);
        obj.__wbg_ptr = ptr;
        TurnFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        TurnFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_turn_free(ptr, 0);
    }
    /**
     * The state after each square that the player entered, and then after each step of the movers.
     * @returns {State[]}
     */
    get moments() {
        const ret = wasm.__wbg_get_turn_moments(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * `hazard` if the move was deadly. If it could not be made: `wall`, `gate`, `door`, `arrow`,
     * `lock` or `wait`.
     * @returns {string | undefined}
     */
    get stop() {
        const ret = wasm.__wbg_get_turn_stop(this.__wbg_ptr);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
}
if (Symbol.dispose) Turn.prototype[Symbol.dispose] = Turn.prototype.free;

/**
 * Where a route leads, up to its first bad move.
 */
export class Walk {
    static __wrap(ptr) {
        const obj = Object.create(Walk.prototype);
        obj.__wbg_ptr = ptr;
        WalkFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        WalkFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_walk_free(ptr, 0);
    }
    /**
     * The squares of the keys, in the order picked up.
     * @returns {Uint32Array}
     */
    get keys() {
        const ret = wasm.__wbg_get_walk_keys(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * How many of those each move enters: several if it slides, and none if it waits.
     * @returns {Uint32Array}
     */
    get lengths() {
        const ret = wasm.__wbg_get_walk_lengths(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * The squares that it enters, in order.
     * @returns {Uint32Array}
     */
    get squares() {
        const ret = wasm.__wbg_get_walk_squares(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
}
if (Symbol.dispose) Walk.prototype[Symbol.dispose] = Walk.prototype.free;
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg_Error_208446807d0d1e30: function(arg0, arg1) {
            const ret = Error(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_mover_new: function(arg0) {
            const ret = Mover.__wrap(arg0);
            return ret;
        },
        __wbg_rule_new: function(arg0) {
            const ret = Rule.__wrap(arg0);
            return ret;
        },
        __wbg_state_new: function(arg0) {
            const ret = State.__wrap(arg0);
            return ret;
        },
        __wbindgen_init_externref_table: function() {
            const table = wasm.__wbindgen_externrefs;
            table.set(0, undefined);
            table.set(1024, undefined);
            table.set(1025, null);
            table.set(1026, true);
            table.set(1027, false);
        },
    };
    return {
        __proto__: null,
        "./bindings_bg.js": import0,
    };
}

const AdviceFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_advice_free(ptr, 1));
const GameFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_game_free(ptr, 1));
const LevelFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_level_free(ptr, 1));
const MoverFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_mover_free(ptr, 1));
const RuleFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rule_free(ptr, 1));
const StateFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_state_free(ptr, 1));
const TurnFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_turn_free(ptr, 1));
const WalkFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_walk_free(ptr, 1));

function _assertChar(c) {
    if (typeof(c) === 'number' && (c >= 0x110000 || (c >= 0xD800 && c < 0xE000))) throw new Error(`expected a valid Unicode scalar value, found ${c}`);
}

function _assertClass(instance, klass) {
    if (!(instance instanceof klass)) {
        throw new Error(`expected instance of ${klass.name}`);
    }
}

function getArrayJsValueFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    const mem = getDataViewMemory0();
    const result = [];
    for (let i = ptr; i < ptr + 4 * len; i += 4) {
        result.push(wasm.__wbindgen_externrefs.get(mem.getUint32(i, true)));
    }
    wasm.__externref_drop_slice(ptr, len);
    return result;
}

function getArrayU32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

let cachedDataViewMemory0 = null;
function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
    }
    return cachedDataViewMemory0;
}

function getStringFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}

let cachedUint32ArrayMemory0 = null;
function getUint32ArrayMemory0() {
    if (cachedUint32ArrayMemory0 === null || cachedUint32ArrayMemory0.byteLength === 0) {
        cachedUint32ArrayMemory0 = new Uint32Array(wasm.memory.buffer);
    }
    return cachedUint32ArrayMemory0;
}

let cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
    }
    return cachedUint8ArrayMemory0;
}

function passStringToWasm0(arg, malloc, realloc) {
    if (realloc === undefined) {
        const buf = cachedTextEncoder.encode(arg);
        const ptr = malloc(buf.length, 1) >>> 0;
        getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
        WASM_VECTOR_LEN = buf.length;
        return ptr;
    }

    let len = arg.length;
    let ptr = malloc(len, 1) >>> 0;

    const mem = getUint8ArrayMemory0();

    let offset = 0;

    for (; offset < len; offset++) {
        const code = arg.charCodeAt(offset);
        if (code > 0x7F) break;
        mem[ptr + offset] = code;
    }
    if (offset !== len) {
        if (offset !== 0) {
            arg = arg.slice(offset);
        }
        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
        const ret = cachedTextEncoder.encodeInto(arg, view);

        offset += ret.written;
        ptr = realloc(ptr, len, offset, 1) >>> 0;
    }

    WASM_VECTOR_LEN = offset;
    return ptr;
}

function takeFromExternrefTable0(idx) {
    const value = wasm.__wbindgen_externrefs.get(idx);
    wasm.__externref_table_dealloc(idx);
    return value;
}

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
const MAX_SAFARI_DECODE_BYTES = 2146435072;
let numBytesDecoded = 0;
function decodeText(bytes) {
    numBytesDecoded += bytes.length;
    if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
        cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
        cachedTextDecoder.decode();
        numBytesDecoded = bytes.length;
    }
    return cachedTextDecoder.decode(bytes);
}

const cachedTextEncoder = new TextEncoder();

if (!('encodeInto' in cachedTextEncoder)) {
    cachedTextEncoder.encodeInto = function (arg, view) {
        const buf = cachedTextEncoder.encode(arg);
        view.set(buf);
        return {
            read: arg.length,
            written: buf.length
        };
    };
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedDataViewMemory0 = null;
    cachedUint32ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    wasm.__wbindgen_start();
    return wasm;
}

async function __wbg_load(module, imports) {
    if (typeof Response === 'function' && module instanceof Response) {
        if (!module.ok) {
            throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
        }

        if (typeof WebAssembly.instantiateStreaming === 'function') {
            try {
                return await WebAssembly.instantiateStreaming(module, imports);
            } catch (e) {
                const validResponse = expectedResponseType(module.type);

                if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                    console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                } else { throw e; }
            }
        }

        const bytes = await module.arrayBuffer();
        return await WebAssembly.instantiate(bytes, imports);
    } else {
        const instance = await WebAssembly.instantiate(module, imports);

        if (instance instanceof WebAssembly.Instance) {
            return { instance, module };
        } else {
            return instance;
        }
    }

    function expectedResponseType(type) {
        switch (type) {
            case 'basic': case 'cors': case 'default': return true;
        }
        return false;
    }
}

function initSync(module) {
    if (wasm !== undefined) return wasm;


    if (module !== undefined) {
        if (Object.getPrototypeOf(module) === Object.prototype) {
            ({module} = module)
        } else {
            console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
        }
    }

    const imports = __wbg_get_imports();
    if (!(module instanceof WebAssembly.Module)) {
        module = new WebAssembly.Module(module);
    }
    const instance = new WebAssembly.Instance(module, imports);
    return __wbg_finalize_init(instance, module);
}

let __wbg_init_promise;
async function __wbg_init(module_or_path) {
    if (wasm !== undefined) return wasm;
    if (__wbg_init_promise === undefined) {
        __wbg_init_promise = __wbg_init_once(module_or_path);
        __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
    }
    return __wbg_init_promise;
}

async function __wbg_init_once(module_or_path) {

    if (module_or_path !== undefined) {
        if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
            ({module_or_path} = module_or_path)
        } else {
            console.warn('using deprecated parameters for the initialization function; pass a single object instead')
        }
    }


    const imports = __wbg_get_imports();

    if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
        module_or_path = fetch(module_or_path);
    }

    const { instance, module } = await __wbg_load(await module_or_path, imports);

    return __wbg_finalize_init(instance, module);
}

export { initSync, __wbg_init as default };
