using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Keymaze.Engine
{
    /// <summary>Bad input, with keymaze's message, which names the place and the fix.</summary>
    public sealed class KeymazeException : Exception
    {
        public KeymazeException(string message) : base(message) { }
    }

    /// <summary>The functions of keymaze.h. The library keymaze_c goes in Assets/Plugins.</summary>
    static class Native
    {
        const string Library = "keymaze_c";
        const CallingConvention C = CallingConvention.Cdecl;

        public abstract class Handle : SafeHandle
        {
            protected Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid { get { return handle == IntPtr.Zero; } }
        }

        public sealed class LevelHandle : Handle
        {
            public LevelHandle(IntPtr level) { SetHandle(Checked(level)); }

            protected override bool ReleaseHandle()
            {
                keymaze_level_free(handle);
                return true;
            }
        }

        public sealed class GameHandle : Handle
        {
            public GameHandle(IntPtr game) { SetHandle(Checked(game)); }

            protected override bool ReleaseHandle()
            {
                keymaze_game_free(handle);
                return true;
            }
        }

#pragma warning disable 649 // The library fills these in.
        public struct Solution
        {
            public IntPtr route, reason;
            public long steps, exposure, cost;
        }

        public struct State
        {
            public long steps, exposure, cost, score;
            public int x, y, keysMissing, smallKeys;
            public byte won, dead;
        }

        public struct Event
        {
            public int kind, beat, mover, fromX, fromY, x, y;
            public byte tile;
        }

        public struct Mover
        {
            public int x, y;
            public byte tile;
        }
#pragma warning restore 649

        // A C bool is one byte, and so is a C char.
        [DllImport(Library, CallingConvention = C)] static extern IntPtr keymaze_error();
        [DllImport(Library, CallingConvention = C)] static extern void keymaze_string_free(IntPtr text);
        [DllImport(Library, CallingConvention = C)] static extern void keymaze_level_free(IntPtr level);
        [DllImport(Library, CallingConvention = C)] static extern void keymaze_game_free(IntPtr game);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_generate(byte[] preset, byte[] seed, IntPtr[] settings);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_level_parse(byte[] text);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_level_text(LevelHandle level);
        [DllImport(Library, CallingConvention = C)] public static extern int keymaze_level_width(LevelHandle level);
        [DllImport(Library, CallingConvention = C)] public static extern int keymaze_level_height(LevelHandle level);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_level_tile(LevelHandle level, int x, int y);
        [DllImport(Library, CallingConvention = C)] public static extern int keymaze_level_cost(LevelHandle level, int x, int y);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_level_rules(LevelHandle level);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_level_measure(LevelHandle level, byte[] column);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_solve(LevelHandle level, byte[] objective);
        [DllImport(Library, CallingConvention = C)] public static extern void keymaze_solution_free(IntPtr solution);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr keymaze_game_new(LevelHandle level);
        [DllImport(Library, CallingConvention = C)] public static extern int keymaze_game_move(GameHandle game, byte letter);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_event(GameHandle game, UIntPtr index, out Event found);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_undo(GameHandle game);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_hint(GameHandle game);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_doomed(GameHandle game);
        [DllImport(Library, CallingConvention = C)] public static extern long keymaze_game_undos_needed(GameHandle game);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_state(GameHandle game, out State state);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_tile(GameHandle game, int x, int y);
        [DllImport(Library, CallingConvention = C)] public static extern byte keymaze_game_mover(GameHandle game, UIntPtr index, out Mover found);

        /// <summary>The result of the call just made, unless that failed.</summary>
        public static T Checked<T>(T result)
        {
            var error = Read(keymaze_error());
            if (error != null) throw new KeymazeException(error);
            return result;
        }

        /// <summary>A C string, or null for null.</summary>
        public static byte[] Utf8(string text)
        {
            // C would stop at a NUL, and silently read a part for the whole.
            if (text != null && text.IndexOf('\0') >= 0) throw new KeymazeException("the text has a NUL character; remove it");
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>Copies a C string that stays the library's.</summary>
        public static string Read(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        /// <summary>Copies and frees the C string that the call just made handed over.</summary>
        public static string Take(IntPtr text)
        {
            var copy = Read(Checked(text));
            keymaze_string_free(text);
            return copy;
        }
    }
}
