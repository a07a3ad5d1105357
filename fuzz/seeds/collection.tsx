<?xml version="1.0" encoding="UTF-8"?>
<tileset name="Props" class="Prop" tilewidth="64" tileheight="64" tilecount="3" columns="0">
 <tileoffset x="2" y="-3"/>
 <properties><property name="note" value="a &amp; b"/></properties>
 <tile id="0" type="Lamp">
  <image source="art.png" width="64" height="64"/>
  <animation><frame tileid="0" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
 <tile id="1" x="16" y="0" width="16" height="32">
  <image source="art.png" width="64" height="64"/>
  <objectgroup draworder="index">
   <object id="1" x="1.5" y="2" width="8" height="8"><ellipse/></object>
   <object id="2" x="0" y="0"><polygon points="0,0 4,0 4,4"/></object>
  </objectgroup>
 </tile>
 <tile id="2" x="0" y="0" width="8" height="8">
  <properties>
   <property name="light" type="class" propertytype="Light">
    <properties><property name="reach" type="float" value="2.5"/></properties>
   </property>
  </properties>
  <image source="art.png" width="64" height="64"/>
 </tile>
</tileset>
