"""What people can ask for, each beside the rule that it sets going."""
