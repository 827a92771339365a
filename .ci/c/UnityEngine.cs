// Stand-ins for the little of Unity that the exported scripts use. Keys are pressed, and what is drawn
// is read, through Input.Down and GUI.Drawn.

using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public string name { get; set; } }
    public class ScriptableObject : Object { }
    public class MonoBehaviour : Object { }

    public sealed class CreateAssetMenuAttribute : Attribute { public string menuName { get; set; } }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) : this() { this.x = x; this.y = y; }
        public int x { get; set; }
        public int y { get; set; }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public enum KeyCode { None, UpArrow, DownArrow, LeftArrow, RightArrow, Space, H, N, R, Z }

    public static class Input
    {
        public static KeyCode Down;
        public static bool GetKeyDown(KeyCode key) { return key == Down; }
    }

    public static class GUI
    {
        public static readonly List<string> Drawn = new List<string>();
        public static void Box(Rect place, string text) { Drawn.Add(text); }
        public static void Label(Rect place, string text) { Drawn.Add(text); }
    }

    public static class Debug
    {
        public static void Log(object message) { Console.WriteLine(message); }
    }
}

namespace UnityEngine.InputSystem
{
    public enum Key { None, Space, H, N, R, Z, LeftArrow, RightArrow, UpArrow, DownArrow }

    public class KeyControl { public bool wasPressedThisFrame { get; set; } }

    public class Keyboard
    {
        public static Keyboard current { get { return new Keyboard(); } }
        public KeyControl this[Key key] { get { return new KeyControl { wasPressedThisFrame = key.ToString() == Input.Down.ToString() }; } }
    }
}
