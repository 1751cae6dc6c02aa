<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="seamline-7a9aec9c2e83-test-4" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 4" adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="multiple" baseType="directedPair">
    <correctResponse>
      <value>D G1</value>
      <value>B G2</value>
      <value>A G3</value>
    </correctResponse>
    <mapping defaultValue="0">
      <mapEntry mapKey="D G1" mappedValue="1"/>
      <mapEntry mapKey="B G2" mappedValue="1"/>
      <mapEntry mapKey="A G3" mappedValue="1"/>
    </mapping>
  </responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="3">
    <defaultValue><value>0</value></defaultValue>
  </outcomeDeclaration>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>
    <p>Choose the sentence that fits each gap. There is one extra sentence.</p>
    <gapMatchInteraction responseIdentifier="RESPONSE" shuffle="false">
      <gapText identifier="A" matchMax="1">Iron turns it brown.</gapText>
      <gapText identifier="B" matchMax="1">Copper is one colouring. Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</gapText>
      <gapText identifier="C" matchMax="1">Wheels spin.</gapText>
      <gapText identifier="D" matchMax="1">This glass melts.</gapText>
    <p>Glaze is a kind of glass. <gap identifier="G1"/> Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
    <p><gap identifier="G2"/> It turns green. <gap identifier="G3"/></p>
    <p>A. Lee uses both.</p>
    </gapMatchInteraction>
    <p><small>Source: The &#34;Potter&#39;s&#34; &lt;i&gt;Post&lt;/i&gt;</small></p>
  </itemBody>
  <responseProcessing>
    <responseCondition>
      <responseIf>
        <isNull><variable identifier="RESPONSE"/></isNull>
        <setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue></setOutcomeValue>
      </responseIf>
      <responseElse>
        <setOutcomeValue identifier="SCORE"><mapResponse identifier="RESPONSE"/></setOutcomeValue>
      </responseElse>
    </responseCondition>
    <setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">restored</baseValue></setOutcomeValue>
  </responseProcessing>
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="restored" showHide="show">
    <p>Glaze is a kind of <strong>glass</strong>. <em><strong>This glass</strong> melts.</em> <strong>Tom</strong> &amp; <strong>Ann</strong> wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
    <p><em>Copper is one colouring. <strong>Tom</strong> &amp; <strong>Ann</strong> wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</em> <strong>It turns</strong> green. <em>Iron <strong>turns</strong> it brown.</em></p>
    <p>A. Lee uses both.</p>
    <p><small>The words in bold tie the sentences together.</small></p>
  </modalFeedback>
</assessmentItem>
