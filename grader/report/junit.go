package report

import "encoding/xml"

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

// JUnit is the report as JUnit XML: a suite for each assignment and a test for each question.
func (r *Report) JUnit() ([]byte, error) {
	var all struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	all.Name = Plain(r.Student)
	for _, a := range r.Assignments {
		suite := junitSuite{junitCounts: junitCounts{Name: a.ID}}
		for _, q := range r.Questions {
			if q.Assignment == a.ID {
				c := q.junit()
				suite.Cases = append(suite.Cases, c)
				suite.count(c)
				all.count(c)
			}
		}
		all.Suites = append(all.Suites, suite)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

func (q Question) junit() junitCase {
	c := junitCase{Name: q.ID, Class: q.Assignment}
	detail := &junitDetail{string(q.Status) + ": " + q.Mark(), q.explanation()}
	switch q.Status {
	case Manual:
		c.Skipped = detail
	case Error:
		c.Error = detail
	case Partial, Fail, Missing:
		c.Failure = detail
	case Pass:
	}
	return c
}

func (n *junitCounts) count(c junitCase) {
	switch n.Tests++; {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}
