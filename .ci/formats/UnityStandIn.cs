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
        var types = new[]
        {
            typeof(Keymaze.KeymazeLevel), typeof(Keymaze.KeymazeMechanicsLevel), typeof(Keymaze.KeymazePack)
        };
        foreach (var type in types)
        {
            // Unity stores the inherited fields first.
            var fields = type.GetFields().OrderBy(f => f.DeclaringType == type);
            Console.WriteLine(type.Name + " " + string.Join(" ", fields.Select(f => f.Name)));
        }
    }
}
