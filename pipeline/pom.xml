<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-pipeline</artifactId>
  <description>The stages in order, the work folder and publishing.</description>

  <properties>
    <may.depend.on>tagjoin</may.depend.on>
    <maven.build.timestamp.format>yyyyMMdd.HHmmss</maven.build.timestamp.format>
    <built>${maven.build.timestamp}</built>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-ingest</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-join-job</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tagjoin</groupId><artifactId>tagjoin-report</artifactId><version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId><artifactId>fastexcel</artifactId><version>${fastexcel.version}</version>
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

  <build>
    <resources>
      <resource><directory>src/main/resources</directory><filtering>true</filtering></resource>
    </resources>
  </build>
</project>
