<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="seamline-7a9aec9c2e83-test-1" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 1" adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="single" baseType="identifier">
    <correctResponse>
      <value>C</value>
    </correctResponse>
  </responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="1">
    <defaultValue><value>0</value></defaultValue>
  </outcomeDeclaration>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>
    <p>Where does the following sentence fit best in the passage?</p>
    <blockquote><p><strong>However, this kiln had cracked.</strong></p></blockquote>
    <p><strong>[A]</strong> Ana built a kiln. <strong>[B]</strong></p>
    <p>Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
    <p><strong>[C]</strong> Ben mended the crack. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now. <strong>[D]</strong></p>
    <choiceInteraction responseIdentifier="RESPONSE" shuffle="false" maxChoices="1">
      <simpleChoice identifier="A">[A]</simpleChoice>
      <simpleChoice identifier="B">[B]</simpleChoice>
      <simpleChoice identifier="C">[C]</simpleChoice>
      <simpleChoice identifier="D">[D]</simpleChoice>
    </choiceInteraction>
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
    <p>Ana built a kiln.</p>
    <p>Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
    <p><em><strong>However</strong>, <strong>this</strong> kiln had <strong>cracked</strong>.</em> Ben mended the <strong>crack</strong>. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now.</p>
    <p><small>The words in bold tie the sentences together.</small></p>
  </modalFeedback>
</assessmentItem>
