using System;
using System.Collections.Generic;
using UnityEngine;

namespace Keymaze
{
    /// <summary>One level. Positions count from 0 at the bottom left, with y pointing up.</summary>
    [CreateAssetMenu(menuName = "Keymaze/Level")]
    public class KeymazeLevel : ScriptableObject
    {
        public enum Colour { None, Red, Green, Blue, Yellow, Purple }

        [Serializable]
        public struct Cell
        {
            /// <summary>Paid by every move that enters the cell.</summary>
            public int cost;
            /// <summary>False for a wall.</summary>
            public bool walkable;
            /// <summary>True where a step is deadly.</summary>
            public bool trap;
        }

        /// <summary>A key or a gate. A gate opens once the key of its colour is held.</summary>
        [Serializable]
        public struct Piece
        {
            public Vector2Int position;
            public Colour colour;
        }

        [Serializable]
        public struct Field
        {
            public string name;
            public string value;
        }

        public string title;
        public string id;
        /// <summary>The level's place in its seed's sequence, or empty.</summary>
        public string index;
        public string algorithm;
        public int width;
        public int height;
        /// <summary>The cell at x, y is cells[x + y * width].</summary>
        public List<Cell> cells = new List<Cell>();
        public Vector2Int start;
        /// <summary>Opens once every key is held.</summary>
        public Vector2Int door;
        public List<Piece> keys = new List<Piece>();
        public List<Piece> gates = new List<Piece>();
        public List<Vector2Int> enemies = new List<Vector2Int>();
        public bool closedDoorPassable;
        /// <summary>The moves of the shortest route, or 0 if there is none.</summary>
        public int par;
        /// <summary>From 0 to 100.</summary>
        public float difficulty;
        /// <summary>The shortest route, as the letters U, D, L and R.</summary>
        public string route;
        public List<Field> fields = new List<Field>();

        public bool Contains(Vector2Int square)
        {
            return square.x >= 0 && square.x < width && square.y >= 0 && square.y < height;
        }

        public Cell CellAt(Vector2Int square)
        {
            return cells[square.x + square.y * width];
        }

        /// <summary>The square that each move of the shortest route ends on.</summary>
        public IEnumerable<Vector2Int> RouteSquares()
        {
            var square = start;
            foreach (var move in route ?? "")
            {
                square.x += move == 'R' ? 1 : move == 'L' ? -1 : 0;
                square.y += move == 'U' ? 1 : move == 'D' ? -1 : 0;
                yield return square;
            }
        }
    }
}
