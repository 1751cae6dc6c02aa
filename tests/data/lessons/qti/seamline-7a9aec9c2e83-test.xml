<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="seamline-7a9aec9c2e83-test" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1">
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
  <testPart identifier="part" navigationMode="nonlinear" submissionMode="individual">
    <itemSessionControl showFeedback="true"/>
    <assessmentSection identifier="section" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1" visible="true">
      <assessmentItemRef identifier="seamline-7a9aec9c2e83-test-1" href="seamline-7a9aec9c2e83-test-1.xml"/>
      <assessmentItemRef identifier="seamline-7a9aec9c2e83-test-2" href="seamline-7a9aec9c2e83-test-2.xml"/>
      <assessmentItemRef identifier="seamline-7a9aec9c2e83-test-3" href="seamline-7a9aec9c2e83-test-3.xml"/>
      <assessmentItemRef identifier="seamline-7a9aec9c2e83-test-4" href="seamline-7a9aec9c2e83-test-4.xml"/>
    </assessmentSection>
  </testPart>
  <outcomeProcessing>
    <setOutcomeValue identifier="SCORE">
      <sum><testVariables variableIdentifier="SCORE"/></sum>
    </setOutcomeValue>
  </outcomeProcessing>
</assessmentTest>
