using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

// keymaze's own rules, solver and generator. Nothing here needs Unity. A tile is its symbol in level
// text, such as '#'. Bad input throws a KeymazeException.
namespace Keymaze.Engine
{
    /// <summary>What the player does in a turn. Only a level with movers allows waiting.</summary>
    public enum Move { Up = 'U', Down = 'D', Left = 'L', Right = 'R', Wait = 'W' }

    /// <summary>Whether a move took a turn, or what kept it from being made.</summary>
    public enum Outcome { Moved, Wall, Gate, Door, Arrow, Lock, Wait, Over }

    /// <summary>The player or a mover steps, a key is taken, a gate, lock or door opens, or the game ends.</summary>
    public enum EventKind { Player, Mover, Take, Open, Die, Win }

    /// <summary>As in the assets, 0,0 is the bottom left, and y points up.</summary>
    public struct Square
    {
        public int X, Y;

        public Square(int x, int y)
        {
            X = x;
            Y = y;
        }

        public override string ToString() { return X + "," + Y; }
    }

    /// <summary>A patrol or a chaser.</summary>
    public struct Mover
    {
        public Square Square;
        /// <summary>It shows where a patrol faces.</summary>
        public char Tile;
    }

    /// <summary>One thing that happens in a turn.</summary>
    public struct TurnEvent
    {
        public EventKind Kind;
        /// <summary>When, from 0. The events of one beat happen together.</summary>
        public int Beat;
        /// <summary>The place in Game.Movers of the mover that steps, or -1.</summary>
        public int Mover;
        /// <summary>These are the same, unless something moves.</summary>
        public Square From, To;
        /// <summary>What is entered, steps, is taken, opens or kills.</summary>
        public char Tile;
    }

    /// <summary>What came of a move.</summary>
    public sealed class Turn
    {
        public Outcome Outcome { get; internal set; }
        /// <summary>In order. There are none unless the outcome is Moved.</summary>
        public IReadOnlyList<TurnEvent> Events { get; internal set; }
    }

    /// <summary>A best route, or why none was found.</summary>
    public sealed class Solution
    {
        /// <summary>The letters of the moves, or null.</summary>
        public string Route { get; internal set; }
        /// <summary>Null, or what is in the way, such as "walls". "limit" means that the search gave up.</summary>
        public string Reason { get; internal set; }
        public long Steps { get; internal set; }
        public long Exposure { get; internal set; }
        public long Cost { get; internal set; }
    }

    /// <summary>A valid level. It never changes, so threads may share it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly Native.LevelHandle Handle;

        Level(IntPtr level)
        {
            Handle = new Native.LevelHandle(level);
            Width = Native.keymaze_level_width(Handle);
            Height = Native.keymaze_level_height(Handle);
        }

        public int Width { get; private set; }
        public int Height { get; private set; }

        /// <summary>The rules that it adds to the plain game, for the player: a line for each.</summary>
        public string Rules { get { return Native.Take(Native.keymaze_level_rules(Handle)); } }

        /// <summary>
        /// The level of `keymaze generate --preset PRESET --seed SEED --keep 1`. The seed is a number, a
        /// date or a word. The settings are names and values in turn, such as "size", "24x16".
        /// </summary>
        public static Level Generate(string preset, string seed, params string[] settings)
        {
            var pinned = new List<GCHandle>();
            try
            {
                var list = new IntPtr[settings.Length + 1];
                for (var i = 0; i < settings.Length; i++)
                {
                    pinned.Add(GCHandle.Alloc(Native.Utf8(settings[i] ?? ""), GCHandleType.Pinned));
                    list[i] = pinned[i].AddrOfPinnedObject();
                }
                return new Level(Native.keymaze_generate(Native.Utf8(preset), Native.Utf8(seed), list));
            }
            finally
            {
                foreach (var handle in pinned) handle.Free();
            }
        }

        /// <summary>Reads level text.</summary>
        public static Level Parse(string text)
        {
            return new Level(Native.keymaze_level_parse(Native.Utf8(text)));
        }

        /// <summary>The tile before the first move. Beyond the edge all is wall.</summary>
        public char TileAt(int x, int y)
        {
            return (char)Native.keymaze_level_tile(Handle, x, Flip(y));
        }

        public int CostAt(int x, int y)
        {
            return Native.keymaze_level_cost(Handle, x, Flip(y));
        }

        /// <summary>The best route: "shortest", "cheapest" or "safest", or by the level's own objective.</summary>
        public Solution Solve(string objective = null)
        {
            var pointer = Native.Checked(Native.keymaze_solve(Handle, Native.Utf8(objective)));
            var found = Marshal.PtrToStructure<Native.Solution>(pointer);
            var solution = new Solution
            {
                Route = Native.Read(found.route),
                Reason = Native.Read(found.reason),
                Steps = found.steps,
                Exposure = found.exposure,
                Cost = found.cost,
            };
            Native.keymaze_solution_free(pointer);
            return solution;
        }

        /// <summary>Its value in a column of `keymaze columns`, such as "difficulty". It is empty if none applies.</summary>
        public string Measure(string column)
        {
            return Native.Take(Native.keymaze_level_measure(Handle, Native.Utf8(column)));
        }

        /// <summary>Its level text.</summary>
        public override string ToString() { return Native.Take(Native.keymaze_level_text(Handle)); }

        /// <summary>Frees its memory now. The garbage collector would do so later. Its games live on.</summary>
        public void Dispose() { Handle.Dispose(); }

        /// <summary>The library counts rows from the top.</summary>
        internal int Flip(int y) { return Height - 1 - y; }
    }

    /// <summary>One attempt at a level. Use it from one thread at a time.</summary>
    public sealed class Game : IDisposable
    {
        readonly Native.GameHandle handle;

        public Game(Level level)
        {
            handle = new Native.GameHandle(Native.keymaze_game_new(level.Handle));
            Level = level;
        }

        public Level Level { get; private set; }
        public Square Player { get { return SquareAt(State.x, State.y); } }
        /// <summary>The moves made and not undone.</summary>
        public long Steps { get { return State.steps; } }
        public long Exposure { get { return State.exposure; } }
        public long Cost { get { return State.cost; } }
        /// <summary>Whichever of Steps, Exposure and Cost the level's par is of.</summary>
        public long Score { get { return State.score; } }
        /// <summary>How many more keys the door needs. At 0 it is open.</summary>
        public int KeysMissing { get { return State.keysMissing; } }
        public int SmallKeys { get { return State.smallKeys; } }
        public bool Won { get { return State.won != 0; } }
        public bool Dead { get { return State.dead != 0; } }
        /// <summary>Whether the player is dead, or no route wins from here.</summary>
        public bool Doomed { get { return Native.Checked(Native.keymaze_game_doomed(handle)) != 0; } }
        /// <summary>How many moves to undo before a doomed game can be won again, or 0.</summary>
        public long UndosNeeded { get { return Native.Checked(Native.keymaze_game_undos_needed(handle)); } }

        /// <summary>The patrols and chasers. Each keeps its place throughout the game.</summary>
        public IReadOnlyList<Mover> Movers
        {
            get
            {
                var movers = new List<Mover>();
                Native.Mover found;
                while (Native.keymaze_game_mover(handle, (UIntPtr)movers.Count, out found) != 0)
                    movers.Add(new Mover { Square = SquareAt(found.x, found.y), Tile = (char)found.tile });
                return movers;
            }
        }

        Native.State State
        {
            get
            {
                Native.State state;
                Native.Checked(Native.keymaze_game_state(handle, out state));
                return state;
            }
        }

        /// <summary>Makes a move, and tells what happened. A route's letter can be cast: (Move)'R'.</summary>
        public Turn Move(Move move)
        {
            var outcome = (Outcome)Native.Checked(Native.keymaze_game_move(handle, (byte)move));
            var events = new List<TurnEvent>();
            Native.Event found;
            while (Native.keymaze_game_event(handle, (UIntPtr)events.Count, out found) != 0)
            {
                events.Add(new TurnEvent
                {
                    Kind = (EventKind)found.kind,
                    Beat = found.beat,
                    Mover = found.mover,
                    From = SquareAt(found.fromX, found.fromY),
                    To = SquareAt(found.x, found.y),
                    Tile = (char)found.tile,
                });
            }
            return new Turn { Outcome = outcome, Events = events };
        }

        /// <summary>Takes back a move, a deadly one too, and returns whether there was one. A win stands.</summary>
        public bool Undo() { return Native.Checked(Native.keymaze_game_undo(handle)) != 0; }

        /// <summary>The best next move, or null if the game is over or no win is found.</summary>
        public Move? Hint()
        {
            var letter = Native.Checked(Native.keymaze_game_hint(handle));
            return letter == 0 ? (Move?)null : (Move)letter;
        }

        /// <summary>The tile now. It is '.' where a key was taken, a gate or lock has opened, or a mover began.</summary>
        public char TileAt(int x, int y)
        {
            return (char)Native.keymaze_game_tile(handle, x, Level.Flip(y));
        }

        /// <summary>Frees its memory now. The garbage collector would do so later.</summary>
        public void Dispose() { handle.Dispose(); }

        Square SquareAt(int x, int row) { return new Square(x, Level.Flip(row)); }
    }
}
