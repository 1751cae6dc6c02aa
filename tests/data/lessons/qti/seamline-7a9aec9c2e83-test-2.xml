<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="seamline-7a9aec9c2e83-test-2" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 2" adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="ordered" baseType="identifier">
    <correctResponse>
      <value>B</value>
      <value>D</value>
      <value>A</value>
      <value>C</value>
    </correctResponse>
  </responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="1">
    <defaultValue><value>0</value></defaultValue>
  </outcomeDeclaration>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>
    <p>Put the sentences in the correct order. Begin with this one:</p>
    <blockquote><p><strong>Clay is dug in May.</strong></p></blockquote>
    <orderInteraction responseIdentifier="RESPONSE" shuffle="false">
      <simpleChoice identifier="A">Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</simpleChoice>
      <simpleChoice identifier="B">Clay is dug in May.</simpleChoice>
      <simpleChoice identifier="C">Put the sentences in the correct order, said the teacher.</simpleChoice>
      <simpleChoice identifier="D">Then it dries.</simpleChoice>
    </orderInteraction>
    <p><small>Source: The &#34;Potter&#39;s&#34; &lt;i&gt;Post&lt;/i&gt;</small></p>
  </itemBody>
  <responseProcessing>
    <responseCondition>
      <responseIf>
        <match><variable identifier="RESPONSE"/><correct identifier="RESPONSE"/></match>
        <setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue></setOutcomeValue>
      </responseIf>
      <responseElse>
        <setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue></setOutcomeValue>
      </responseElse>
    </responseCondition>
    <setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">restored</baseValue></setOutcomeValue>
  </responseProcessing>
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="restored" showHide="show">
    <p>Clay is dug in May. <strong>Then it</strong> dries. Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4. Put the sentences in the correct order, said the teacher.</p>
    <p><small>The words in bold tie the sentences together.</small></p>
  </modalFeedback>
</assessmentItem>
