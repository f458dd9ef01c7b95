<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>tagjoin</groupId><artifactId>tagjoin-engines</artifactId><version>0.3.0</version></parent>
  <artifactId>tagjoin-engine-spark-iceberg</artifactId>
  <description>The latest Spark that Iceberg has a runtime for. It runs the shell of the module spark.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId><artifactId>spark-sql_2.13</artifactId><version>4.1.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId><artifactId>iceberg-spark-runtime-4.1_2.13</artifactId><version>${iceberg.version}</version>
    </dependency>
  </dependencies>
</project>
