using System;
using System.Collections.Generic;
using System.Text;
using UnityEngine;

namespace Keymaze
{
    /// <summary>Hands level assets to the engine.</summary>
    public static class KeymazeAssets
    {
        /// <summary>The asset as it stands, to solve or to play.</summary>
        public static Engine.Level ToLevel(this KeymazeLevel asset)
        {
            return Engine.Level.Parse(asset.ToLevelText());
        }

        /// <summary>Its grid, its rules and its objective, as level text.</summary>
        public static string ToLevelText(this KeymazeLevel asset)
        {
            if (asset.cells.Count != asset.width * asset.height)
                throw new Engine.KeymazeException(asset.name + " has " + asset.cells.Count + " cells; give it width * height of them");

            var text = new StringBuilder();
            if (asset.closedDoorPassable) text.Append("closed-door: passable\n");
            foreach (var field in asset.fields)
                if (field.name == "objective") text.Append("objective: " + field.value + "\n");

            var tiles = new char[asset.cells.Count];
            for (var i = 0; i < tiles.Length; i++)
            {
                var cell = asset.cells[i];
                tiles[i] = !cell.walkable ? '#' : cell.trap ? '^' : '.';
                if (cell.cost > 1) text.Append("costs: " + i % asset.width + "," + (asset.height - 1 - i / asset.width) + "=" + cell.cost + "\n");
            }

            Action<Vector2Int, char> put = (square, tile) =>
            {
                if (!asset.Contains(square))
                    throw new Engine.KeymazeException(asset.name + " has a piece at " + square.x + "," + square.y + "; move it onto the grid");
                tiles[square.x + square.y * asset.width] = tile;
            };
            Action<List<Vector2Int>, char> putAll = (squares, tile) => squares.ForEach(square => put(square, tile));
            put(asset.start, 'S');
            put(asset.door, 'D');
            putAll(asset.enemies, 'E');
            foreach (var key in asset.keys) put(key.position, "Krgbyp"[(int)key.colour]);
            // No key opens a gate without a colour, so it is a wall.
            foreach (var gate in asset.gates) put(gate.position, "#RGBYP"[(int)gate.colour]);

            var more = asset as KeymazeMechanicsLevel;
            if (more != null)
            {
                text.Append("mechanics: all\nchaser-speed: " + more.chaserSpeed + "\n");
                if (more.keysNeeded >= 0) text.Append("keys-needed: " + more.keysNeeded + "\n");
                putAll(more.otherDoors, 'D');
                putAll(more.ice, '~');
                putAll(more.smallKeys, 'f');
                putAll(more.locks, 'L');
                putAll(more.chasers, 'M');
                foreach (var arrow in more.arrows) put(arrow.position, Facing(arrow.direction, "<>av"));
                foreach (var patrol in more.patrols) put(patrol.position, Facing(patrol.direction, "{}AV"));
            }

            for (var y = asset.height - 1; y >= 0; y--) text.Append(tiles, y * asset.width, asset.width).Append('\n');
            return text.ToString();
        }

        public static Vector2Int ToVector(this Engine.Square square)
        {
            return new Vector2Int(square.X, square.Y);
        }

        /// <summary>One of the tiles for left, right, up and down.</summary>
        static char Facing(Vector2Int step, string tiles)
        {
            return tiles[step.x < 0 ? 0 : step.x > 0 ? 1 : step.y > 0 ? 2 : 3];
        }
    }
}
