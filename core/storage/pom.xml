<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-storage</artifactId>
  <description>Files on a disk, on HDFS and in object stores.</description>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-common</artifactId><version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
