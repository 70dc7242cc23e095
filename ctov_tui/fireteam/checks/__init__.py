"""Risk Assessments: building a pool, rolling it and paying the Cost."""
