using System;
using Keymaze.Engine;
using UnityEngine;

namespace Keymaze
{
    /// <summary>
    /// Plays a pack by keymaze's rules. As it comes, it reads the keyboard and draws the level in letters.
    /// For your own look and controls, switch those off, listen to its events and call its methods.
    /// </summary>
    public class KeymazePlayer : MonoBehaviour
    {
        public KeymazePack pack;
        public bool readKeyboard = true;
        public bool drawLetters = true;

        /// <summary>A level began, or a move was undone: draw Game afresh.</summary>
        public event Action Changed;
        /// <summary>A move was tried: animate its events.</summary>
        public event Action<Turn> Moved;

        public Game Game { get; private set; }
        /// <summary>The place in the pack of the last level loaded, from 0.</summary>
        public int LevelIndex { get; private set; }

        string title = "";
        string rules = "";
        string advice = "";

        public void Load(int index)
        {
            Play(pack.levels[index].ToLevel(), pack.levels[index].title);
            LevelIndex = index;
        }

        /// <summary>Plays any level, such as Level.Generate("ice", "2026-12-25").</summary>
        public void Play(Level level, string levelTitle = "")
        {
            var game = new Game(level);
            if (Game != null) Game.Dispose();
            Game = game;
            title = levelTitle;
            rules = level.Rules;
            OnChanged();
        }

        /// <summary>Goes on to the pack's next level, and returns whether there is one.</summary>
        public bool Next()
        {
            if (pack == null || LevelIndex + 1 >= pack.levels.Count) return false;
            Load(LevelIndex + 1);
            return true;
        }

        public void Restart() { Play(Game.Level, title); }

        public void Move(Move move)
        {
            var turn = Game.Move(move);
            advice = "";
            if (Moved != null) Moved(turn);
        }

        public void Undo()
        {
            if (Game.Undo()) OnChanged();
        }

        /// <summary>What to tell a player who asks for a hint.</summary>
        public string Advice()
        {
            var best = Game.Hint();
            if (best != null) return "Try: " + best;
            return Game.UndosNeeded > 0 ? "Moves to undo: " + Game.UndosNeeded : "No hint";
        }

        void OnChanged()
        {
            advice = "";
            if (Changed != null) Changed();
        }

        void Start()
        {
            if (Game == null && pack != null && pack.levels.Count > 0) Load(0);
        }

        void OnDestroy()
        {
            if (Game != null) Game.Dispose();
            Game = null;
        }

        void Update()
        {
            if (!readKeyboard || Game == null) return;
            if (Pressed(KeyCode.UpArrow)) Move(Engine.Move.Up);
            else if (Pressed(KeyCode.DownArrow)) Move(Engine.Move.Down);
            else if (Pressed(KeyCode.LeftArrow)) Move(Engine.Move.Left);
            else if (Pressed(KeyCode.RightArrow)) Move(Engine.Move.Right);
            else if (Pressed(KeyCode.Space)) Move(Engine.Move.Wait);
            else if (Pressed(KeyCode.Z)) Undo();
            else if (Pressed(KeyCode.R)) Restart();
            else if (Pressed(KeyCode.H)) advice = Advice();
            else if (Pressed(KeyCode.N)) Next();
        }

        static bool Pressed(KeyCode code)
        {
#if ENABLE_INPUT_SYSTEM && !ENABLE_LEGACY_INPUT_MANAGER
            // These keys have the same names in both of Unity's input systems.
            var key = (UnityEngine.InputSystem.Key)Enum.Parse(typeof(UnityEngine.InputSystem.Key), code.ToString());
            var keyboard = UnityEngine.InputSystem.Keyboard.current;
            return keyboard != null && keyboard[key].wasPressedThisFrame;
#else
            return Input.GetKeyDown(code);
#endif
        }

        void OnGUI()
        {
            if (!drawLetters || Game == null) return;
            const int Side = 24;
            var level = Game.Level;
            Func<Square, Rect> place = square => new Rect(Side * (1 + square.X), Side * (level.Height - square.Y), Side, Side);
            for (var y = 0; y < level.Height; y++)
            {
                for (var x = 0; x < level.Width; x++)
                {
                    var tile = Game.TileAt(x, y);
                    var cost = level.CostAt(x, y);
                    if (tile != '.') GUI.Box(place(new Square(x, y)), tile.ToString());
                    else GUI.Label(place(new Square(x, y)), cost > 1 ? cost.ToString() : " .");
                }
            }
            foreach (var mover in Game.Movers) GUI.Box(place(mover.Square), mover.Tile.ToString());
            GUI.Box(place(Game.Player), "@");

            var status = Game.Won ? "Won!" : Game.Dead ? "Dead." : advice;
            var keys = "Arrows move, Space waits, Z undoes, R restarts, H hints, N goes on.";
            GUI.Label(new Rect(Side, Side * (level.Height + 1), 600, 200), title + "\nScore " + Game.Score + ". " + status + "\n" + keys + "\n" + rules);
        }
    }
}
