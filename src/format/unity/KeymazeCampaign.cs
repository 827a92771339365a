using System;
using System.Collections.Generic;
using UnityEngine;

namespace Keymaze
{
    /// <summary>A pack that is divided into chapters.</summary>
    [CreateAssetMenu(menuName = "Keymaze/Pack with chapters")]
    public class KeymazeCampaign : KeymazePack
    {
        /// <summary>Levels that follow each other in the pack.</summary>
        [Serializable]
        public struct Chapter
        {
            /// <summary>Empty for levels that are in no chapter.</summary>
            public string title;
            /// <summary>The place of its first level in the pack's levels, from 0.</summary>
            public int first;
            public int count;
        }

        /// <summary>In the order of play. Every level is in exactly one.</summary>
        public List<Chapter> chapters = new List<Chapter>();

        public List<KeymazeLevel> LevelsOf(Chapter chapter)
        {
            return levels.GetRange(chapter.first, chapter.count);
        }

        /// <summary>The chapter of the level at this place in the pack's levels.</summary>
        public Chapter ChapterAt(int place)
        {
            return chapters.FindLast(chapter => chapter.first <= place);
        }
    }
}
