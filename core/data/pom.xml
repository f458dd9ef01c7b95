<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-data</artifactId>
  <description>Rows, types and keys, and how values are read and compared.</description>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-common</artifactId><version>${project.version}</version>
    </dependency>
    <!-- Only for the shortest digits of a double, which Java 17 does not always print. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>
</project>
