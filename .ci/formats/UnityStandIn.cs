// The few UnityEngine types that keymaze's scripts use, and a program that lists their fields.

using System;
using System.Linq;

namespace UnityEngine
{
    public class ScriptableObject { }

    public struct Vector2Int
    {
        public int x { get; set; }
        public int y { get; set; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; }
    }
}

static class ListFields
{
    static void Main()
    {
        foreach (var type in new[] { typeof(Keymaze.KeymazeLevel), typeof(Keymaze.KeymazePack) })
        {
            Console.WriteLine(type.Name + " " + string.Join(" ", type.GetFields().Select(f => f.Name)));
        }
    }
}
