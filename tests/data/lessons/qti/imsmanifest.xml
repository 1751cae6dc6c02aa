<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="seamline-7a9aec9c2e83">
  <metadata>
    <schema>QTIv2.1 Package</schema>
    <schemaversion>1.0.0</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    <resource identifier="seamline-7a9aec9c2e83-test" type="imsqti_test_xmlv2p1" href="seamline-7a9aec9c2e83-test.xml">
      <file href="seamline-7a9aec9c2e83-test.xml"/>
      <dependency identifierref="seamline-7a9aec9c2e83-test-1"/>
      <dependency identifierref="seamline-7a9aec9c2e83-test-2"/>
      <dependency identifierref="seamline-7a9aec9c2e83-test-3"/>
      <dependency identifierref="seamline-7a9aec9c2e83-test-4"/>
    </resource>
    <resource identifier="seamline-7a9aec9c2e83-test-1" type="imsqti_item_xmlv2p1" href="seamline-7a9aec9c2e83-test-1.xml">
      <file href="seamline-7a9aec9c2e83-test-1.xml"/>
    </resource>
    <resource identifier="seamline-7a9aec9c2e83-test-2" type="imsqti_item_xmlv2p1" href="seamline-7a9aec9c2e83-test-2.xml">
      <file href="seamline-7a9aec9c2e83-test-2.xml"/>
    </resource>
    <resource identifier="seamline-7a9aec9c2e83-test-3" type="imsqti_item_xmlv2p1" href="seamline-7a9aec9c2e83-test-3.xml">
      <file href="seamline-7a9aec9c2e83-test-3.xml"/>
    </resource>
    <resource identifier="seamline-7a9aec9c2e83-test-4" type="imsqti_item_xmlv2p1" href="seamline-7a9aec9c2e83-test-4.xml">
      <file href="seamline-7a9aec9c2e83-test-4.xml"/>
    </resource>
  </resources>
</manifest>
