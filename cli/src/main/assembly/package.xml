<?xml version="1.0" encoding="UTF-8"?>
<!-- The archive that users install. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats><format>tar.gz</format></formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/tagjoin</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes><include>*.md</include><include>conf/**</include><include>docs/**</include></includes>
      <excludes><exclude>conf/examples/out/**</exclude><exclude>conf/log4j.properties</exclude></excludes>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.build.directory}/tagjoin.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
  </files>
</assembly>
