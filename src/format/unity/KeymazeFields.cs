using System.Globalization;

namespace Keymaze
{
    /// <summary>Reads what a level keeps among its fields.</summary>
    public static class KeymazeFields
    {
        /// <summary>The value of the first field of this name, such as "chapter", or null.</summary>
        public static string FieldValue(this KeymazeLevel level, string name)
        {
            return level.fields.Find(field => field.name == name).value;
        }

        /// <summary>How easy it is to miss par, from 0 to 100. Null if the level has no such figure.</summary>
        public static float? Trickiness(this KeymazeLevel level)
        {
            var text = level.fields.FindLast(field => field.name == "trickiness").value;
            float value;
            return float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out value) ? value : (float?)null;
        }
    }
}
