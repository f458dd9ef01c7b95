<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-spec</artifactId>
  <description>The job's model, and the reader of its file.</description>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-storage</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-data</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId><artifactId>snakeyaml-engine</artifactId><version>2.10</version>
    </dependency>
  </dependencies>
</project>
