using System.Collections.Generic;
using UnityEngine;

namespace Keymaze
{
    /// <summary>Levels in the order of play.</summary>
    [CreateAssetMenu(menuName = "Keymaze/Pack")]
    public class KeymazePack : ScriptableObject
    {
        public string title;
        public List<KeymazeLevel> levels = new List<KeymazeLevel>();
    }
}
