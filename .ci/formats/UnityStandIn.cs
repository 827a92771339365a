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
            typeof(Keymaze.KeymazeLevel), typeof(Keymaze.KeymazeMechanicsLevel), typeof(Keymaze.KeymazePack),
            typeof(Keymaze.KeymazeCampaign)
        };
        var level = new Keymaze.KeymazeLevel();
        var unrated = Keymaze.KeymazeFields.Trickiness(level);
        level.fields.Add(new Keymaze.KeymazeLevel.Field { name = "trickiness", value = "41.5" });
        // Here a point sets thousands apart.
        System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        Console.WriteLine("trickiness " + (unrated == null && Keymaze.KeymazeFields.Trickiness(level) == 41.5f));
        foreach (var type in types)
        {
            // Unity stores the inherited fields first.
            var fields = type.GetFields().OrderBy(f => f.DeclaringType == type);
            Console.WriteLine(type.Name + " " + string.Join(" ", fields.Select(f => f.Name)));
        }
    }
}
