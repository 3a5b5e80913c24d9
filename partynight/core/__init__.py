"""What every feature stands on. docs/architecture.md groups these modules by their job."""
