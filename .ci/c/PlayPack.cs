// Plays every level of an exported pack through KeymazePlayer, key by key, and tries the wrapper. The
// pack comes on stdin, from flatten_pack.py. Its assets have the command's own ids, routes and pars.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Keymaze;
using Keymaze.Engine;
using UnityEngine;

static class PlayPack
{
    static readonly KeymazePlayer Player = new KeymazePlayer();

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            var parts = line.Split('\t');
            Set(Player, typeof(KeymazePlayer), new Queue<string>(parts[0].Split('.')), parts[1]);
        }
        PlayEveryLevel();
        UseTheOtherKeys();
        UseTheWrapper();
        Call("OnDestroy");
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine("won all " + Player.pack.levels.Count + " levels of " + Player.pack.title);
    }

    static void PlayEveryLevel()
    {
        // A game's sprites, which only the events move.
        var player = new Square();
        var movers = new List<Square>();
        Player.Changed += () =>
        {
            player = Player.Game.Player;
            movers = Player.Game.Movers.Select(mover => mover.Square).ToList();
        };
        Player.Moved += turn =>
        {
            foreach (var it in turn.Events)
            {
                if (it.Kind == EventKind.Player) player = it.To;
                if (it.Kind == EventKind.Mover) movers[it.Mover] = it.To;
            }
        };
        Call("Start");
        Equal(Player.pack.levels.Count > 0, true);
        foreach (var asset in Player.pack.levels)
        {
            var game = Player.Game;
            Equal(game.Level.Measure("id"), asset.id);
            Equal(game.Level.Solve().Route, asset.route);
            Equal(game.TileAt(asset.door.x, asset.door.y), 'D');
            var more = asset as KeymazeMechanicsLevel;
            var stops = (more != null ? more.RouteSquares() : asset.RouteSquares()).ToList();
            for (var step = 0; step < stops.Count; step++)
            {
                Press(new[] { KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.LeftArrow, KeyCode.RightArrow, KeyCode.Space }["UDLRW".IndexOf(asset.route[step])]);
                Equal(player.ToVector(), stops[step]);
                Equal(game.Player, player);
                Equal(movers.SequenceEqual(game.Movers.Select(mover => mover.Square)), true);
            }
            Equal(game.Score, (long)asset.par);
            Equal(Screen().Contains("Won!"), true);
            Press(KeyCode.N);
        }
        Equal(Player.Next(), false);
    }

    static void UseTheOtherKeys()
    {
        Player.Play(Level.Parse("mechanics: arrows\nDS>.^"));
        Press(KeyCode.H);
        Equal(Screen().Contains("Try: Left"), true);
        for (var step = 0; step < 3; step++) Press(KeyCode.RightArrow);
        Equal(Player.Game.Dead && Player.Game.Doomed, true);
        Press(KeyCode.Z);
        Press(KeyCode.H);
        Equal(Screen().Contains("Moves to undo: 2"), true);
        Press(KeyCode.R);
        Equal(Player.Game.Steps, 0L);
    }

    static void UseTheWrapper()
    {
        using (var level = Level.Generate("dungeon", "d\u00e9cembre", "size", "24x16", "keys", "3"))
            Equal(level.Width + " " + level.Measure("keys"), "24 3");
        Equal(Level.Parse("name: \u8ff7\u8def\nSD").ToString(), "name: \u8ff7\u8def\nSD\n");
        Equal(Level.Parse("SDK").Solve("safest").Reason, "door");
        Equal(Level.Parse("S7\n.D").CostAt(1, 1), 7);

        var game = new Game(Level.Parse("mechanics: all\n#R#K\nLSD.\n#a#."));
        var moves = new[] { Move.Up, Move.Right, Move.Down, Move.Left, Move.Wait };
        Equal(string.Join(" ", moves.Select(move => game.Move(move).Outcome)), "Gate Door Arrow Lock Wait");
        Equal(game.KeysMissing, 1);
        game = new Game(Level.Parse("SKD"));
        var kinds = "RR".SelectMany(letter => game.Move((Move)letter).Events).Select(it => it.Kind);
        Equal(string.Join(" ", kinds), "Player Take Open Player Win");
        Equal(game.Move(Move.Left).Outcome, Outcome.Over);

        Throws<KeymazeException>(() => Level.Parse("S.D\n.."), "line 2");
        Throws<KeymazeException>(() => Level.Parse("SD\0\nSD"), "NUL");
        Throws<KeymazeException>(() => Level.Generate("ice", null), "seed");
        Throws<KeymazeException>(() => Level.Generate("ice", "1", "keys"), "keys has no value");
        Throws<KeymazeException>(() => game.Move((Move)'x'), "not a move");
        game.Dispose();
        Throws<ObjectDisposedException>(() => game.Undo(), "");
    }

    /// <summary>Returns `target` with the field at `path` set. An asset's value is the name of its class.</summary>
    static object Set(object target, Type type, Queue<string> path, string value)
    {
        if (path.Count == 0)
        {
            if (type.IsSubclassOf(typeof(ScriptableObject))) return Activator.CreateInstance(Type.GetType("Keymaze." + value));
            if (type.IsEnum) return Enum.Parse(type, value);
            return type == typeof(bool) ? value == "1" : Convert.ChangeType(value, type, CultureInfo.InvariantCulture);
        }
        target = target ?? Activator.CreateInstance(type);
        var name = path.Dequeue();
        var list = target as IList;
        var field = target.GetType().GetField(name);
        if (list != null)
        {
            var index = int.Parse(name);
            var item = Set(index < list.Count ? list[index] : null, type.GetGenericArguments()[0], path, value);
            if (index < list.Count) list[index] = item;
            else list.Add(item);
        }
        else if (field != null) field.SetValue(target, Set(field.GetValue(target), field.FieldType, path, value));
        else type.GetProperty(name).SetValue(target, int.Parse(value));
        return target;
    }

    static void Call(string message)
    {
        typeof(KeymazePlayer).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(Player, null);
    }

    static void Press(KeyCode key)
    {
        Input.Down = key;
        Call("Update");
    }

    static string Screen()
    {
        GUI.Drawn.Clear();
        Call("OnGUI");
        return string.Concat(GUI.Drawn);
    }

    static void Equal<T>(T found, T expected)
    {
        if (!Equals(found, expected)) throw new Exception("level " + Player.LevelIndex + ": found " + found + ", expected " + expected);
    }

    static void Throws<T>(Action call, string words) where T : Exception
    {
        try { call(); }
        catch (T error) when (error.Message.Contains(words)) { return; }
        throw new Exception("expected an error with: " + words);
    }
}
