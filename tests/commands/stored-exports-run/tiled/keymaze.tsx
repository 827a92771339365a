<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="keymaze" tilewidth="32" tileheight="32" tilecount="25" columns="25">
 <image source="keymaze.png" width="800" height="32"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="trap"/>
 <tile id="3" type="enemy"/>
 <tile id="4" type="start"/>
 <tile id="5" type="door"/>
 <tile id="6" type="key"/>
 <tile id="7" type="red-key"/>
 <tile id="8" type="green-key"/>
 <tile id="9" type="blue-key"/>
 <tile id="10" type="yellow-key"/>
 <tile id="11" type="purple-key"/>
 <tile id="12" type="red-gate"/>
 <tile id="13" type="green-gate"/>
 <tile id="14" type="blue-gate"/>
 <tile id="15" type="yellow-gate"/>
 <tile id="16" type="purple-gate"/>
 <tile id="17" type="floor"><properties><property name="cost" type="int" value="2"/></properties></tile>
 <tile id="18" type="floor"><properties><property name="cost" type="int" value="3"/></properties></tile>
 <tile id="19" type="floor"><properties><property name="cost" type="int" value="4"/></properties></tile>
 <tile id="20" type="floor"><properties><property name="cost" type="int" value="5"/></properties></tile>
 <tile id="21" type="floor"><properties><property name="cost" type="int" value="6"/></properties></tile>
 <tile id="22" type="floor"><properties><property name="cost" type="int" value="7"/></properties></tile>
 <tile id="23" type="floor"><properties><property name="cost" type="int" value="8"/></properties></tile>
 <tile id="24" type="floor"><properties><property name="cost" type="int" value="9"/></properties></tile>
</tileset>
