<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-core</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-core-runtime</artifactId>
  <description>Running a MapReduce job, in this process or on YARN.</description>
  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-formats</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.reload4j</groupId><artifactId>reload4j</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
