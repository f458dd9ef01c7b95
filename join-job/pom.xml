<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-join-job</artifactId>
  <description>The tagged-key reduce join, its faster forms, and the choice among them.</description>

  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-plan</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-core-runtime</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-reload4j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tests</id>
      <activation><property><name>!launcher</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>org.duckdb</groupId><artifactId>duckdb_jdbc</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
