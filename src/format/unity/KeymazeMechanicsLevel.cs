using System;
using System.Collections.Generic;
using UnityEngine;

namespace Keymaze
{
    /// <summary>
    /// A level with ice, arrows, locks, patrols, chasers or several doors. Its route may also have
    /// the letter W, to wait.
    /// </summary>
    [CreateAssetMenu(menuName = "Keymaze/Level with mechanics")]
    public class KeymazeMechanicsLevel : KeymazeLevel
    {
        /// <summary>An arrow or a patrol.</summary>
        [Serializable]
        public struct DirectedPiece
        {
            public Vector2Int position;
            /// <summary>One step up, down, left or right.</summary>
            public Vector2Int direction;
        }

        /// <summary>Those that the level uses, such as "ice, locks".</summary>
        public string mechanics;
        /// <summary>How many keys open a door, or -1 for all of them.</summary>
        public int keysNeeded = -1;
        /// <summary>A chaser's steps in a turn: 1 or 2.</summary>
        public int chaserSpeed = 2;
        /// <summary>The doors besides the first. Any open door wins.</summary>
        public List<Vector2Int> otherDoors = new List<Vector2Int>();
        public List<Vector2Int> ice = new List<Vector2Int>();
        public List<DirectedPiece> arrows = new List<DirectedPiece>();
        public List<Vector2Int> smallKeys = new List<Vector2Int>();
        public List<Vector2Int> locks = new List<Vector2Int>();
        public List<DirectedPiece> patrols = new List<DirectedPiece>();
        public List<Vector2Int> chasers = new List<Vector2Int>();
        /// <summary>The square that each move of the shortest route ends on.</summary>
        public List<Vector2Int> routeStops = new List<Vector2Int>();

        /// <summary>The method of KeymazeLevel takes each move for one square, which a slide is not.</summary>
        public new IEnumerable<Vector2Int> RouteSquares()
        {
            return routeStops;
        }
    }
}
