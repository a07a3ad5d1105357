<tileset name="Coast" tilewidth="16" tileheight="16">
 <image source="../../../templates/tiles/edge16.png"/>
 <tile id="1" type="Sea">
  <properties><property name="drag" type="float" value="0.5"/></properties>
  <objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,-7.5 8,0"/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/></animation>
 </tile>
 <wangsets><wangset name="Shore" type="corner">
  <wangcolor name="Water"/>
  <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
  <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1"/>
 </wangset></wangsets>
</tileset>
